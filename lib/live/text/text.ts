import { ChangeSet, type Text as Doc } from "@codemirror/state";
import type { ChangesJson } from "@/lib/contract/live";
import { changesBetween, type Text } from "@/lib/merge";
import { docOf } from "./doc";

export const fields = ["title", "body"] as const;
export type Field = (typeof fields)[number];

/** A title and a body as ropes, with line feeds only. */
export type LiveText = Record<Field, Doc>;

/** A field that is left out stays as it is. */
export type TextChange = Partial<Record<Field, ChangeSet>> & {
  /** It goes on from where its typist's last change ended. */
  continues?: true;
};

function eachField(changeOf: (field: Field) => ChangeSet | undefined, continues?: true): TextChange {
  const change: TextChange = continues ? { continues } : {};
  for (const field of fields) {
    const changes = changeOf(field);
    if (changes && !changes.empty) change[field] = changes;
  }
  return change;
}

export const liveTextOf = ({ title, body }: Text): LiveText => ({ title: docOf(title), body: docOf(body) });

export const plainTextOf = ({ title, body }: LiveText): Text => ({ title: title.toString(), body: body.toString() });

export const isEmpty = (change: TextChange) => fields.every((field) => change[field]?.empty ?? true);

/** Throws if the change was made for a text of another length. */
export const apply = (text: LiveText, change: TextChange): LiveText => ({
  title: change.title?.apply(text.title) ?? text.title,
  body: change.body?.apply(text.body) ?? text.body,
});

export const compose = (first: TextChange, second: TextChange) =>
  eachField(
    (field) => {
      const [a, b] = [first[field], second[field]];
      return a && b ? a.compose(b) : (a ?? b);
    },
    (isEmpty(first) ? second : first).continues,
  );

/** The few words that differ, so that cursors elsewhere keep their places. */
export const difference = (before: LiveText, after: LiveText) =>
  eachField((field) =>
    before[field].eq(after[field])
      ? undefined
      : ChangeSet.of(changesBetween(before[field].toString(), after[field].toString()), before[field].length),
  );

export const changeToJson = ({ title, body, continues }: TextChange): ChangesJson => ({
  title: title?.toJSON(),
  body: body?.toJSON(),
  continues,
});

export const changeFromJson = (json: ChangesJson) =>
  eachField((field) => json[field] && ChangeSet.fromJSON(json[field]), json.continues);
