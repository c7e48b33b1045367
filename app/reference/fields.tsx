import { WithCode } from "@/app/_ui/with-code";
import type { JsonSchema } from "@/lib/openapi/schemas";

const variantsOf = (schema: JsonSchema) => schema.anyOf ?? schema.oneOf;
const entryOf = (schema: JsonSchema) => (schema.items || schema.prefixItems?.[0] || {}) as JsonSchema;

export function TypeName({ schema }: { schema: JsonSchema }) {
  const name = schema.$ref?.split("/").at(-1);
  if (name) {
    return (
      <a href={`#${name}`} className="text-accent underline underline-offset-2">
        {name}
      </a>
    );
  }
  if (schema.type === "array") {
    return (
      <>
        list of <TypeName schema={entryOf(schema)} />
      </>
    );
  }
  const variants = variantsOf(schema);
  if (variants?.every(({ properties }) => properties)) return "object";
  if (variants) {
    return variants.map((variant, index) => (
      <span key={JSON.stringify(variant)}>
        {index > 0 && " or "}
        <TypeName schema={variant} />
      </span>
    ));
  }
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values) return values.map((value) => JSON.stringify(value)).join(" or ");
  return schema.format === "date-time" ? "time" : [schema.type].flat().join(" or ");
}

interface FieldProps {
  name: string;
  schema: JsonSchema;
  note?: string;
  description?: string;
}

export const Field = ({ name, schema, note, description = schema.description }: FieldProps) => (
  <li className="py-1.5">
    <code className="mr-2 font-semibold">{name}</code>{" "}
    <span className="text-muted">
      <TypeName schema={schema} />
      {note && ` · ${note}`}
    </span>
    {description && (
      <p>
        <WithCode text={description} />
      </p>
    )}
    <div className="border-l pl-4">
      <Fields schema={schema} />
    </div>
  </li>
);

/** The fields of an object, or of the objects that a list or a union holds. */
export function Fields({ schema }: { schema: JsonSchema }) {
  if (schema.type === "array") return <Fields schema={entryOf(schema)} />;
  const variants = variantsOf(schema)?.filter(({ properties }) => properties);
  if (variants) {
    return variants.map((variant, index) => (
      <div key={JSON.stringify(variant)}>
        {index > 0 && <p className="my-1 border-t pt-2 text-muted italic">or</p>}
        <Fields schema={variant} />
      </div>
    ));
  }
  if (!schema.properties) return null;
  return (
    <ul>
      {Object.entries(schema.properties).map(([name, field]) => (
        <Field
          key={name}
          name={name}
          schema={field as JsonSchema}
          note={schema.required?.includes(name) ? undefined : "optional"}
        />
      ))}
    </ul>
  );
}
