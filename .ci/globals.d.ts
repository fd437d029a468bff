// What every page has before its own scripts run: Django's JavaScript catalogue, and htmx.

declare function gettext(text: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, text: string): string;
declare function interpolate(format: string, values: Record<string, unknown>, named: true): string;
declare function interpolate(format: string, values: unknown[]): string;

declare const htmx: {
  ajax(verb: string, path: string, context?: Element | string | object): Promise<void>;
  process(element: Element): void;
  trigger(element: Element | string, event: string, detail?: object): boolean;
};
