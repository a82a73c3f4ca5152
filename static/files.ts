// Text in and out: opening and dropping a file, copying and downloading.
import { byId, element, toast } from "./dom";

export function acceptFiles(opened: (text: string) => void): void {
  const open = (file: File | undefined) => {
    if (!file) return;
    if (file.size > CATALOG.mostBytes) return toast("That file is past the size limit. Convert it in parts.");
    const reader = new FileReader();
    reader.onerror = () => toast("That file could not be read.");
    reader.onload = () => {
      const text = String(reader.result);
      if (text.includes("\uFFFD")) toast("Some characters could not be read. Save the file as UTF-8.");
      opened(text);
    };
    reader.readAsText(file);
  };
  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    open(picker.files?.[0]);
    picker.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      byId("input-pane").classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    };
    addEventListener(type, handle, { capture: true });
  }
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    toast("The browser did not allow copying. Select the output and copy it, or download it.");
  }
}

export function download(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
