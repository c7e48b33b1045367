// The script of a public page that has code or diagrams, built as /vendor/published.js.
import { copyCodeOnClick } from "./copy-code";
import { drawDiagram } from "./draw-diagram";

document.addEventListener("click", copyCodeOnClick);

for (const diagram of document.querySelectorAll("[data-diagram]")) {
  const { html, problem } = await drawDiagram(diagram.textContent);
  if (html) diagram.innerHTML = html;
  else diagram.append(Object.assign(document.createElement("p"), { className: "notice", textContent: problem }));
  diagram.toggleAttribute("data-drawn", !!html);
  await new Promise((resume) => setTimeout(resume));
}
