import { batchResult, type Operation } from "@/lib/contract/batch";
import { version } from "@/lib/contract/items";
import { invalidField } from "@/lib/contract/refusal";

/** What a program sends back along with its edit when it returns what it read. */
const echoed = new Set([...Object.keys(batchResult.shape), ...Object.keys(version.shape)]);

const holdsText = (value: unknown): boolean =>
  typeof value === "string" ? value !== "" : typeof value === "object" && Object.values(value ?? {}).some(holdsText);

/**
 * Unknown fields are ignored, but in a write without `body` one that holds text is most likely that text under a wrong
 * name. `sent` is the JSON as it came, and `understood` is what its schema kept.
 */
export function refuseStrayText(sent: object, understood: object, path = "") {
  if ("body" in understood) return;
  for (const [name, value] of Object.entries(sent)) {
    if (Object.hasOwn(understood, name) || echoed.has(name) || !holdsText(value)) continue;
    const field = path + name.slice(0, 100).toWellFormed();
    throw invalidField(field, "is not a field of this request, so nothing was written. Send the whole text as `body`");
  }
}

export function refuseStrayTextInBatch(sent: object, understood: object) {
  const asSent = (sent as { operations: object[] }).operations;
  for (const [index, operation] of (understood as { operations: Operation[] }).operations.entries()) {
    if (operation.op !== "delete") refuseStrayText(asSent[index] as object, operation, `operations.${index}.`);
  }
}
