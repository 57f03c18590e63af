'use strict';

const byId = id => document.getElementById(id);
const report = JSON.parse(byId('data').textContent);
const PAGE_SIZE = 200;

/** Makes "tag.class.class". Strings become text nodes, never markup. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.className = classes.join(' ');
  for (const child of children.flat())
    if (child) node.append(child);
  return node;
}

function button(selector, action, ...children) {
  const node = make('button' + selector, ...children);
  node.addEventListener('click', action);
  return node;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const compare = (a, b) => a < b ? -1 : a > b ? 1 : 0;
const pathOf = file => file.path || 'no source file';

/** A test of whether a text has every word of the search. */
function searchTest() {
  const words = byId('search').value.toLowerCase().split(/\s+/);
  return text => {
    const lower = text.toLowerCase();
    return words.every(word => lower.includes(word));
  };
}

/** Draws a page of the items, and a button for the next. */
function appendPaged(parent, items, draw, start = 0) {
  const end = Math.min(start + PAGE_SIZE, items.length);
  for (let i = start; i < end; ++i)
    parent.append(draw(items[i], items[i - 1], items[i + 1]));
  if (end === items.length) return;
  const more = button('.more', () => {
    const last = more.previousElementSibling;
    more.remove();
    appendPaged(parent, items, draw, end);
    const next = last.nextElementSibling;
    next.tabIndex = -1;
    (next.querySelector('button, summary') || next).focus();
  }, `Show more (${items.length - end} left)`);
  parent.append(more);
}

/** A fold whose content is made when it first opens. */
function fold(selector, summary, content) {
  const node = make('details' + selector, make('summary', summary));
  node.addEventListener('toggle', () => node.append(content()), {once: true});
  return node;
}

function markCurrent(parent, node) {
  parent.querySelector('[aria-current]')?.removeAttribute('aria-current');
  node?.setAttribute('aria-current', 'true');
}

/** Lets the arrow keys choose among the items of a list. */
function steerByArrows(parent, selector) {
  parent.addEventListener('keydown', event => {
    const items = [...parent.querySelectorAll(selector)];
    const at = items.indexOf(event.target);
    const to = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      Home: 0,
      End: items.length - 1
    }[event.key];
    if (at < 0 || !items[to]) return;
    event.preventDefault();
    items[to].focus();
    items[to].click();
  });
}

function sourceLine(file, number, indent = 0) {
  return make(
      'div.line', make('span.number', String(number)),
      make('code', (file.lines[number] || '').slice(indent)));
}
