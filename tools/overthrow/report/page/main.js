// The header, the two views and the keys.

function draw() {
  byId('matches').textContent = byId('map').hidden ? drawFindings() : drawMap();
}

function show(view) {
  for (const each of ['findings', 'map']) {
    byId(each).hidden = each !== view;
    byId('show-' + each).setAttribute('aria-pressed', each === view);
  }
  draw();
}

function reveal(finding) {
  chosen = finding;
  byId('search').value = '';
  show('findings');
  byId('detail').focus();
}

function followAddress() {
  chosen = report.findings.find(
      each => '#' + encodeURIComponent(each.id) === location.hash);
  show(location.hash === '#map' ? 'map' : 'findings');
}

function setDark(dark) {
  document.documentElement.classList.toggle('dark', dark);
  byId('theme').setAttribute('aria-pressed', dark);
}

function drawHeader() {
  byId('command').textContent = report.command;
  byId('tally').textContent = report.tally;
  byId('verdict').className = report.findings.some(each => !each.excuse) ?
      'bad' :
      report.gaps.length ? 'unsure' :
                           'good';
  for (const gap of report.gaps)
    byId('notices').append(
        make('p.notice.gap', make('b', 'Incomplete: '), gap));
  for (const note of report.notes)
    byId('notices').append(make('p.notice', make('b', 'Note: '), note));
}

function listen() {
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  setDark(prefersDark.matches);
  prefersDark.addEventListener('change', event => setDark(event.matches));
  byId('theme').addEventListener(
      'click',
      () => setDark(!document.documentElement.classList.contains('dark')));
  byId('show-findings').addEventListener('click', () => show('findings'));
  byId('show-map').addEventListener('click', () => show('map'));
  byId('group').addEventListener('change', draw);
  byId('search').addEventListener('input', draw);
  byId('search').addEventListener('keydown', event => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    document.querySelector(byId('map').hidden ? '.entry' : '.file summary')
        ?.focus();
    if (document.activeElement.matches('.entry'))
      document.activeElement.click();
  });
  steerByArrows(byId('list'), '.entry');
  byId('list').addEventListener('keydown', event => {
    if (event.key === 'ArrowRight') byId('detail').focus();
  });
  addEventListener('keydown', event => {
    if (event.key !== '/' || event.target === byId('search')) return;
    event.preventDefault();
    byId('search').focus();
    byId('search').select();
  });
  addEventListener('hashchange', followAddress);
}

drawHeader();
drawLegend();
listen();
followAddress();
