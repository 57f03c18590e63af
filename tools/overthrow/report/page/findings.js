// The list of findings, and the one that is chosen.

const LINES_AROUND = 5;
const listButtons = new Map();
let chosen = null;

const fileOf = finding => pathOf(report.files[finding.at.file]);

function searchText(finding) {
  const frames = [...finding.failures, finding.fault, ...finding.related].flatMap(
      scene => scene ? scene.frames : []);
  return finding.text ??= [
    finding.id, finding.kind, finding.summary, finding.excuse, finding.message,
    finding.flaky && 'flaky', ...finding.tests,
    ...frames.map(frame => `${frame.name} ${frame.place}`)
  ].join(' ');
}

function excerpt(frame) {
  const file = report.files[frame.file];
  if (!file.lines[frame.line])
    return make('div.source', make('p.faint', 'No source for this frame.'));
  const numbers = [];
  for (let n = frame.line - LINES_AROUND; n <= frame.line + LINES_AROUND; ++n)
    if (n > 0) numbers.push(n);
  while (!file.lines[numbers.at(-1)]) numbers.pop();
  const indent = Math.min(...numbers.filter(n => file.lines[n])
                              .map(n => file.lines[n].search(/[^ \t]|$/)));
  return make('div.source', numbers.map(n => {
    const line = sourceLine(file, n, indent);
    line.classList.toggle('marked', n === frame.line);
    return line;
  }));
}

/** Frames, beside the source of the one that is chosen. */
function stackView(steps, first) {
  const list = make('div.frames'), source = make('div.excerpt');
  const rows = steps.map(({frame, words, warning}) => {
    if (!frame) return make('p.faint', words);
    const row = button(
        frame.library ? '.frame.faint' : '.frame',
        () => {
          markCurrent(list, row);
          source.replaceChildren(excerpt(frame));
        },
        make('b', frame.name), words && ` ${words}`,
        warning && make('span.warning', warning), make('small', frame.place));
    return row;
  });
  rows.forEach(row => list.append(row));
  steerByArrows(list, '.frame');
  rows[first].click();
  requestAnimationFrame(() => {
    const overhang = rows[first].getBoundingClientRect().bottom -
        list.getBoundingClientRect().bottom;
    if (overhang > 0) list.scrollTop += overhang + rows[first].offsetHeight;
  });
  return make('div.stack', list, source);
}

const caption = scene =>
    [`${scene.before} `, make('b', scene.frames[scene.subject].name),
     ` ${scene.after}`];
const sceneStack = scene =>
    stackView(scene.frames.map(frame => ({frame})), scene.subject);
const card = (selector, label, words, body) => make(
    'section.card' + selector, make('h3', make('span.label', label), words),
    body);

function replayView(command) {
  const text = make('code', command);
  const copy = button('.copy', async () => {
    getSelection().selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = 'Copied';
    } catch {
      // Pages served over plain HTTP have no clipboard object.
      copy.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    }
  }, 'Copy');
  copy.setAttribute('aria-live', 'polite');
  return make('div.replay', make('span.label', 'Replay'), text, copy);
}

function detailView(finding) {
  const {failures, fault, path, tests} = finding;
  const facts = [
    finding.id, finding.trials,
    finding.contexts > 1 && `failures in ${finding.contexts} contexts`,
    finding.excuse
  ];
  const related = make('div');
  appendPaged(
      related, finding.related,
      scene => fold('.card', caption(scene), () => sceneStack(scene)));
  return make(
      'div', make('h2', make('span.kind', finding.kind), ' ', finding.summary),
      make('p.faint', facts.filter(Boolean).join(' · ')),
      tests.length &&
          make('p', `In ${counted(tests.length, 'test')}: ${tests.join(', ')}`),
      finding.flaky && make('p.notice.gap', `Flaky: ${finding.flaky}`),
      finding.replay && replayView(finding.replay),
      ...failures.map(
          failure => card(
              '.failure', 'Failed call', caption(failure),
              sceneStack(failure))),
      path.length &&
          card(
              '.path', 'The error\'s path', '',
              stackView(
                  path, Math.max(0, path.findIndex(step => step.warning)))),
      fault && card('.fault', 'Fault', caption(fault), sceneStack(fault)),
      related,
      finding.message &&
          card('', 'Standard error', '', make('pre', finding.message)));
}

function choose(finding) {
  chosen = finding;
  markCurrent(byId('list'), listButtons.get(finding));
  const none = report.findings.length ? 'No finding matches the search.' :
                                        'The source map shows what was tried.';
  byId('detail').replaceChildren(
      finding ? detailView(finding) : make('p.faint', none));
}

function listEntry(finding) {
  const entry = button(
      '.entry',
      () => {
        choose(finding);
        history.replaceState(null, '', '#' + encodeURIComponent(finding.id));
      },
      make('b', finding.at.name),
      finding.at.line && make('span.faint', `:${finding.at.line}`),
      finding.flaky && make('span.warning', 'flaky'),
      make('small', finding.summary));
  listButtons.set(finding, entry);
  return entry;
}

function drawFindings() {
  const matches = searchTest();
  const byKind = byId('group').value === 'kind';
  const rows =
      report.findings.filter(each => matches(searchText(each))).map(finding => {
        const [major, minor] = byKind ? [finding.kind, fileOf(finding)] :
                                        [fileOf(finding), finding.kind];
        return {
          finding,
          minor,
          major: finding.excuse ? `${major} (${finding.excuse})` : major
        };
      });
  rows.sort(
      (a, b) => compare(a.finding.excuse, b.finding.excuse) ||
          compare(a.major, b.major) || compare(a.minor, b.minor) ||
          a.finding.at.line - b.finding.at.line);
  const sizes = new Map();
  for (const {major} of rows) sizes.set(major, (sizes.get(major) || 0) + 1);

  listButtons.clear();
  byId('list').replaceChildren();
  appendPaged(byId('list'), rows, ({finding, major, minor}, previous) => {
    const opens = major !== previous?.major;
    return make(
        'div',
        opens &&
            make('h2', major, make('span.count', String(sizes.get(major)))),
        (opens || minor !== previous.minor) && make('h3', minor),
        listEntry(finding));
  });
  choose(rows.some(row => row.finding === chosen) ? chosen : rows[0]?.finding);
  return `${rows.length} of ${counted(report.findings.length, 'finding')}`;
}
