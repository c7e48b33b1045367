import { z } from "zod";
import { comment, commentChanges, commentPage, commentRequest, commentsQuery, sentComment } from "../comments";
import { numberInPath } from "../fields";
import { deleted } from "../items";
import { commentProblem, problem } from "../problem-details";
import type { Endpoints } from "./endpoint";

const params = z.object({ comment: numberInPath });
const write = { permission: { item: "review" }, idempotent: true } as const;

const guarded = {
  ...write,
  params,
  headers: ["If-Match"],
  problems: { "precondition-failed": commentProblem, "precondition-required": problem },
} as const;

export const commentEndpoints = {
  "GET /{collection}/{id}/comments": {
    id: "list{Noun}Comments",
    summary: "List comments and replies, oldest first",
    permission: { item: "read" },
    query: commentsQuery,
    answer: commentPage,
  },
  "POST /{collection}/{id}/comments": {
    id: "commentOn{Noun}",
    summary: "Comment, reply or ask for a review",
    ...write,
    body: commentRequest,
    status: 201,
    answer: sentComment,
    problems: { conflict: problem },
  },
  "GET /{collection}/{id}/comments/{comment}": {
    id: "get{Noun}Comment",
    summary: "Read a comment",
    permission: { item: "read" },
    params,
    answer: comment,
  },
  "PATCH /{collection}/{id}/comments/{comment}": {
    id: "edit{Noun}Comment",
    summary: "Edit your comment",
    description: "Those it names who have not been told of it are told now, if they can read the item.",
    ...guarded,
    body: commentChanges,
    answer: sentComment,
  },
  "DELETE /{collection}/{id}/comments/{comment}": {
    id: "delete{Noun}Comment",
    summary: "Delete a comment, and keep its replies",
    ...guarded,
    answer: deleted,
  },
  "POST /{collection}/{id}/comments/{comment}/resolve": {
    id: "resolve{Noun}Thread",
    summary: "Resolve the comment's thread",
    ...write,
    params,
    answer: comment,
  },
  "POST /{collection}/{id}/comments/{comment}/reopen": {
    id: "reopen{Noun}Thread",
    summary: "Reopen the comment's thread",
    ...write,
    params,
    answer: comment,
  },
} as const satisfies Endpoints;
