// A day comes as 2026-03-02, already in the owner's zone. Read as UTC, no browser's zone can move it.

import { language } from "./words.js";

const DAY = 24 * 60 * 60 * 1000;

export function format(day, options) {
  return new Date(day).toLocaleDateString(language, { timeZone: "UTC", ...options });
}

export function toNumber(day) {
  return Date.parse(day) / DAY;
}

export function fromNumber(number) {
  return new Date(number * DAY).toISOString().slice(0, 10);
}

export function short(day) {
  return format(day, { month: "short", day: "numeric" });
}
