// The part of htmx 4.0.1 that this app calls.
declare const htmx: {
  ajax(method: string, path: string, options: { values: Record<string, string | File> }): Promise<void>;
  process(element: Element): void;
};
export default htmx;
