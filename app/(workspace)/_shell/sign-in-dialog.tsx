import { SignInForm } from "@/app/_account/sign-in-form";
import { Dialog } from "@/app/_ui/dialog";

export function SignInDialog({ email, onClose }: { email?: string; onClose: () => void }) {
  const description = "Your session has ended. Nothing is lost: what you asked for goes through once you are back.";
  return (
    <Dialog interrupts title="Sign in again" description={description} onClose={onClose}>
      <SignInForm email={email} />
    </Dialog>
  );
}
