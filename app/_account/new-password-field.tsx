import { FormField } from "@/app/_ui/form";
import { limits } from "@/lib/contract/limits";

export function NewPasswordField({ label = "Password", name = "password" }) {
  const hint = `At least ${limits.minPasswordCharacters} characters.`;
  return <FormField label={label} name={name} type="password" autoComplete="new-password" hint={hint} />;
}
