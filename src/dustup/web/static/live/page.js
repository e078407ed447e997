// The files in this folder are served joined, as http/static_files.py says. Every page also works without them.
"use strict";

const Page = (() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];

  function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  return { all, make, seat: location.pathname.match(/^\/s\/([^/]+)/)?.[1] ?? "" };
})();

// What a seat keeps in this browser, for all of its tabs.
const Saved = (() => {
  const prefix = `${Page.seat}/`;
  const unsaved = new Map(); // private browsing or a full disk may refuse storage

  function get(key) {
    if (unsaved.has(key)) return unsaved.get(key);
    try { return JSON.parse(localStorage.getItem(prefix + key)); } catch { return null; }
  }

  function set(key, value) {
    try {
      value ? localStorage.setItem(prefix + key, JSON.stringify(value)) : localStorage.removeItem(prefix + key);
      unsaved.delete(key);
    } catch { unsaved.set(key, value); }
  }

  function stored(start) {
    try { return Object.keys(localStorage).filter((key) => key.startsWith(start)); } catch { return []; }
  }

  const keys = () => [...new Set([...stored(prefix).map((key) => key.slice(prefix.length)), ...unsaved.keys()])].filter(get);

  // Calls back with the key when another tab changes it.
  function watch(changed) {
    addEventListener("storage", ({ key }) => { if (key?.startsWith(prefix)) changed(key.slice(prefix.length)); });
  }

  return { get, set, keys, stored, watch };
})();
