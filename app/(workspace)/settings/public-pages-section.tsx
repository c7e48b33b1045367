import { Globe } from "lucide-react";
import useSWR from "swr";
import { Button, buttonStyle } from "@/app/_ui/button";
import type { PublicPage } from "@/lib/client";
import { client } from "../_data/client";
import { dayOf, Row, Rows, Section, useChange } from "./parts";

async function allPublicPages() {
  const pages: PublicPage[] = [];
  for await (const page of client.articles.publications({ limit: 200 })) pages.push(page);
  return pages;
}

export function PublicPagesSection() {
  const { data: pages, error, mutate } = useSWR("/publications", allPublicPages);
  const change = useChange(mutate);
  const text =
    pages?.length === 0
      ? "Nothing is published."
      : "Anyone can read these without signing in, even if the article is private.";
  return (
    <Section heading="Public pages" text={text}>
      <Rows label="Public pages" error={error}>
        {pages?.map(
          ({ id, title, published, etag }) =>
            published && (
              <Row
                key={id}
                icon={<Globe />}
                name={title}
                detail={[`Version ${published.version}`, published.published_by, dayOf(published.published_at)]
                  .filter(Boolean)
                  .join(" · ")}
              >
                <a href={published.path} target="_blank" rel="noreferrer" className={buttonStyle("quiet")}>
                  Open
                </a>
                <Button
                  variant="quiet"
                  onClick={() => change(client.articles.withdraw(id, { etag }), `Withdrew “${title}”.`)}
                >
                  Withdraw
                </Button>
              </Row>
            ),
        )}
      </Rows>
    </Section>
  );
}
