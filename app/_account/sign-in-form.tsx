import { Form, FormField, SubmitButton } from "@/app/_ui/form";
import { announceAccount } from "@/lib/editor/browser/account-guard";
import { accountsApi } from "./accounts-api";

export function SignInForm({ email, onSignedIn }: { email?: string; onSignedIn?: () => void }) {
  async function signIn(value: (name: string) => string) {
    await accountsApi.signIn({ email: value("email"), password: value("password") });
    announceAccount("signed-in");
    onSignedIn?.();
  }
  return (
    <Form onSubmit={signIn}>
      <FormField label="Email" name="email" type="email" autoComplete="username" defaultValue={email} />
      <FormField label="Password" name="password" type="password" autoComplete="current-password" />
      <SubmitButton>Sign in</SubmitButton>
    </Form>
  );
}
