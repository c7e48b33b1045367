/** Safari drops the choice if nothing holds on to the input meanwhile. */
let picker: HTMLInputElement;

export function chooseFiles(onChosen: (files: File[]) => void, accept = "") {
  picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
  picker.onchange = () => onChosen([...(picker.files ?? [])]);
  picker.click();
}
