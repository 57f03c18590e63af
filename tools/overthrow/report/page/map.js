// The map of the source: every site that can fail, and what came of it.

const STATES = [
  'faulty', 'incomplete', 'gave up', 'handled', 'not tried', 'never reached'
];
const hiddenStates = new Set();
const allSites = report.files.flatMap(file => file.sites);

const cell = state => make('i.cell.' + state.replace(' ', '-'));
const tally = (sites, state) =>
    sites.filter(site => site.state === state).length;

/** The findings whose first failed call passes through a line. */
const findingsAt = (file, line) => report.findings.filter(
    finding => finding.failures.flatMap(failure => failure.frames).some(
        frame => frame.line === line && report.files[frame.file] === file));

function siteView(file, site, previous, next) {
  const row = sourceLine(file, site.line);
  row.classList.add('site');
  const links = site.state === 'faulty' ? findingsAt(file, site.line) : [];
  row.append(make(
      'span.about',
      links.slice(0, 3).map(
          each => button('.link', () => reveal(each), each.kind)),
      make('span.faint', site.name), cell(site.state), site.state));
  const context = (number, isFree) =>
      isFree && file.lines[number] && sourceLine(file, number);
  const gap = previous ? site.line - previous.line : Infinity;
  return make(
      gap > 3 ? 'div.apart' : 'div', context(site.line - 1, gap > 2), row,
      context(site.line + 1, !next || next.line > site.line + 1));
}

function fileView({file, sites}) {
  const counts = STATES.map(state => [tally(sites, state), state])
                     .filter(([count]) => count)
                     .map(pair => pair.join(' '));
  const strip = make('span.strip', sites.map(site => {
    const node = cell(site.state);
    node.title = `${site.name}, line ${site.line}: ${site.state}`;
    return node;
  }));
  strip.setAttribute('aria-hidden', 'true');
  return fold(
      '.card.file',
      [make('b', pathOf(file)), make('span.faint', counts.join(' · ')), strip],
      () => {
        const source = make('div.source');
        appendPaged(source, sites, (...around) => siteView(file, ...around));
        return source;
      });
}

function drawLegend() {
  for (const state of STATES) {
    const count = tally(allSites, state);
    const toggle = button('', () => {
      if (!hiddenStates.delete(state)) hiddenStates.add(state);
      toggle.setAttribute('aria-pressed', !hiddenStates.has(state));
      draw();
    }, cell(state), `${count} ${state}`);
    toggle.setAttribute('aria-pressed', true);
    if (count) byId('legend').append(toggle);
  }
}

function drawMap() {
  const matches = searchTest();
  const rows =
      report.files
          .map(file => {
            const sites = file.sites.filter(
                ({name, line, state}) => !hiddenStates.has(state) &&
                    matches(`${file.path}:${line} ${name} ${state} ${
                        file.lines[line] || ''}`));
            sites.sort((a, b) => a.line - b.line || a.column - b.column);
            return {file, sites, faults: tally(sites, 'faulty')};
          })
          .filter(row => row.sites.length);
  rows.sort((a, b) => b.faults - a.faults || compare(a.file.path, b.file.path));
  byId('files').replaceChildren();
  appendPaged(byId('files'), rows, fileView);
  if (rows.length === 1) byId('files').firstChild.open = true;
  if (!rows.length)
    byId('files').append(make(
        'p.faint',
        allSites.length ? 'No site matches.' : 'This report lists no sites.'));
  const shown = rows.reduce((sum, row) => sum + row.sites.length, 0);
  return `${shown} of ${counted(allSites.length, 'site')}`;
}
