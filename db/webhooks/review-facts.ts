import type { Db } from "../dialect";

/** What a change says of a comment or a suggestion, as those stand now. Ask only about one that `mayBeSent`. */
export async function findReviewFacts(db: Db, seq: number) {
  const facts = await db.sql
    .selectFrom("changes")
    .leftJoin("comments", (join) =>
      join.onRef("comments.item_key", "=", "changes.item_key").onRef("comments.id", "=", "changes.comment_id"),
    )
    .leftJoin("suggestions", (join) =>
      join.onRef("suggestions.item_key", "=", "changes.item_key").onRef("suggestions.id", "=", "changes.suggestion_id"),
    )
    .select(["comment_id", "thread_id", "text", "comments.token_name as comment_token", "changes.suggestion_id"])
    .select(["suggestions.created_by as suggested_by", "suggestions.token_name as suggestion_token"])
    .select(["message", "decision_message", "partly"])
    .where("changes.seq", "=", seq)
    .executeTakeFirstOrThrow();
  // The inbox knows who was told, which the names in a comment do not. Its key starts with the person.
  const notified = await db.sql
    .selectFrom("users")
    .innerJoin("inbox", "inbox.user_id", "users.id")
    .select(["user_id", "name", "kind", "token_name"])
    .where("user_id", "in", db.sql.selectFrom("users").select("id"))
    .where("seq", "=", seq)
    .orderBy("name")
    .execute();
  return { ...facts, notified };
}
