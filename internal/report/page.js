'use strict';
const form = document.getElementById('filters');
const findings = [...document.querySelectorAll('.finding')];
let texts;

function filter() {
  const words = form.elements.words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = [...form.querySelectorAll('select')].filter((select) => select.value);
  if (words.length) texts ??= findings.map((finding) => finding.textContent.toLowerCase());
  findings.forEach((finding, i) => {
    finding.hidden = chosen.some((select) => finding.dataset[select.name] !== select.value) || words.some((word) => !texts[i].includes(word));
  });
  const shown = findings.filter((finding) => !finding.hidden).length;
  form.elements.shown.value = `${shown.toLocaleString('en')} of ${findings.length.toLocaleString('en')}`;
}

function openLinked() {
  const linked = findings.find((finding) => '#' + finding.id === location.hash);
  if (!linked) return;
  form.reset();
  filter();
  linked.open = true;
  linked.scrollIntoView();
}

function showMarks(finding) {
  for (const mark of finding.querySelectorAll('mark')) {
    const box = mark.parentElement;
    box.scrollTop += mark.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
  }
}

if (form) {
  form.hidden = false;
  form.addEventListener('input', filter);
  form.addEventListener('submit', (event) => event.preventDefault());
  for (const link of document.querySelectorAll('#matrix a')) {
    link.addEventListener('click', () => {
      form.reset();
      for (const [name, value] of Object.entries(link.dataset)) form.elements[name].value = value;
      filter();
    });
  }
  for (const finding of findings) finding.addEventListener('toggle', () => showMarks(finding));
  addEventListener('hashchange', openLinked);
  findings[0].open = findings.length === 1;
  filter();
  openLinked();
}
