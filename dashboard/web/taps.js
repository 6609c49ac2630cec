// Keeps a tap from landing on something that was not under the finger when it set out.

import { useEffect, useRef, useState } from "./sdk.js";

const SETTLES_IN = 700; // ms
const DOUBLE_WITHIN = 1000; // ms
const SAME_SPOT = 24; // px

/** A class that takes no taps for a moment after `layout` has changed, and at first if `isNew`. */
export function useSettling(layout, isNew = false) {
  const [settled, setSettled] = useState(isNew ? null : layout);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(layout), SETTLES_IN);
    return () => clearTimeout(timer);
  }, [layout]);
  return settled === layout ? "" : "ap-settling";
}

/** For `onClickCapture`. It drops the second half of a double tap, unless that can only repeat the first. */
export function useDoubleTapGuard() {
  const last = useRef(null);
  return (event) => {
    const control = event.target.closest("button, [role=button]");
    if (!control || event.detail === 0) return; // 0 is the keyboard's
    const { clientX: x, clientY: y, timeStamp: at } = event;
    const first = last.current;
    const isDouble =
      first && at - first.at < DOUBLE_WITHIN && Math.hypot(x - first.x, y - first.y) < SAME_SPOT;
    if (isDouble && (control !== first.control || "once" in control.dataset) && !isBeside(control, first)) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last.current = { x, y, at, control, siblings: [...control.parentNode.children] };
    }
  };
}

/** Squares are narrower than a finger's spot, and are tapped one after another. */
function isBeside(control, first) {
  return control !== first.control && first.control.isConnected && first.siblings.includes(control);
}
