import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { Logo } from "@/app/_ui/logo";
import { WithCode } from "@/app/_ui/with-code";
import { isProblemName, problems, problemType } from "@/lib/contract/problems";

interface Props {
  params: Promise<{ name: string }>;
}

async function problemOf({ params }: Props) {
  const { name } = await params;
  return isProblemName(name) ? { name, ...problems[name] } : notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: `${(await problemOf(props)).title} · Keepboth` };
}

export default async function ProblemPage(props: Props) {
  const { name, status, title, explanation } = await problemOf(props);
  return (
    <main className="mx-auto max-w-xl px-6 py-16">
      <a href="/" className="inline-flex rounded-md">
        <Logo />
      </a>
      <p className="mt-12 font-mono text-muted">
        HTTP {status} · {problemType(name)}
      </p>
      <h1 className="mt-2 font-semibold text-3xl tracking-tight">{title}</h1>
      <p className="markdown mt-4">
        <WithCode text={explanation} />
      </p>
    </main>
  );
}
