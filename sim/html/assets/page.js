'use strict';

const folds = () => [...document.querySelectorAll('main details')];

document.getElementById('unfold').addEventListener('click', ({target}) => {
  const open = target.getAttribute('aria-pressed') !== 'true';
  target.setAttribute('aria-pressed', open);
  for (const fold of folds()) fold.open = open;
});

// For browsers whose style sheets cannot open a fold.
addEventListener('beforeprint', () => {
  const closed = folds().filter(fold => !fold.open);
  for (const fold of closed) fold.open = true;
  addEventListener('afterprint', () => closed.forEach(fold => fold.open = false), {once: true});
});

// Charts in closed folds are drawn too, since printing does not wait for them.
function drawCharts() {
  const vega = name => vegaModules['vega-' + name];
  Object.assign(vega('dataflow').transforms, ...['transforms', 'view-transforms', 'encode', 'label'].map(vega));
  const spec = document.getElementById('chart-spec').textContent;
  const views = new Map();

  async function draw(element) {
    const width = element.clientWidth || document.querySelector('main').clientWidth;
    if (views.get(element)?.drawnAt === width) return;
    views.get(element)?.view.finalize();
    const own = JSON.parse(spec);
    const chart = JSON.parse(element.dataset.chart);
    own.signals.unshift({name: 'chart', value: chart}, {name: 'room', value: width});
    for (const scale of own.scales) scale.type ??= chart[scale.name].type;  // no signal can set it
    // The interpreter does without eval, which the page's policy forbids.
    const view = new (vega('view').View)(vega('parser').parse(own, null, {ast: true}), {
      expr: vega('interpreter').expressionInterpreter,
      renderer: 'svg',
      // Vega replaces the role and the label of its container.
      container: element.firstChild ?? element.appendChild(document.createElement('div')),
      logLevel: vega('util').Warn,
    });
    views.set(element, {view, drawnAt: width});
    await view.runAsync();
  }

  let drawing = Promise.resolve();
  const drawAll = () => drawing = drawing.then(async () => {
    document.body.dataset.charts = 'drawing';
    for (const element of document.querySelectorAll('.chart')) await draw(element);
    document.body.dataset.charts = 'drawn';
  });
  let timer;
  const drawSoon = () => {
    document.body.dataset.charts = 'drawing';
    clearTimeout(timer);
    timer = setTimeout(drawAll, 100);
  };
  addEventListener('resize', drawSoon);
  addEventListener('toggle', drawSoon, true);
  drawAll();
}

if (document.querySelector('.chart')) drawCharts();
else document.body.dataset.charts = 'drawn';
