// A finding's card beside its paper, each in a pane of its own. The paper view and the review use it.

class Workspace {
  #cardPane = h("div.card-pane");
  #options;
  /** @type {Finding | undefined} */
  finding;
  /** @type {Article | undefined} */
  article;

  /** `options` are the `sidebar` below the card, and the card's `decide` and `onSelect`. */
  constructor(options) {
    this.#options = options;
    this.element = h("div.workspace", h("div.sidebar", this.#cardPane, options.sidebar));
  }

  /** The finding that the decision keys act on, and the element that must be on the screen. */
  getTarget() {
    return { finding: this.finding, element: this.#cardPane.querySelector(".finding > header") };
  }

  showPaper(paper, content) {
    if (this.article?.paper === paper) return this.article.refresh();
    getElement("mention").togglePopover(false);
    this.article?.element.remove();
    this.article = paper && new Article(paper, content);
    appendContents(this.element, [this.article?.element]);
  }

  /** Shows `element` in place of a card. */
  showMessage(element) {
    this.finding = undefined;
    replaceContents(this.#cardPane, element);
    this.article?.selectEvidence([], []);
  }

  /** Shows `finding` with the evidence at `span`, or else its best, and scrolls there if `scrolls`. */
  showFinding(finding, content, span, scrolls = true) {
    const buttons = () => Array.from(this.#cardPane.querySelectorAll("button.decision"));
    const focusIndex = buttons().indexOf(document.activeElement);
    const onSelect = (selectedSpan) => {
      this.showFinding(finding, content, selectedSpan);
      this.#cardPane.querySelector(".value[aria-pressed=true]")?.focus({ preventScroll: true });
      this.#options.onSelect?.(selectedSpan);
    };
    this.finding = finding;
    this.showPaper(finding.paper, content);
    replaceContents(
      this.#cardPane,
      renderCard(finding, content, { span, decide: this.#options.decide, onSelect }),
    );
    buttons()[focusIndex]?.focus();
    const { bestSpans, spans } = collectEvidence(finding, content, span);
    this.article.selectEvidence(bestSpans, spans, scrolls);
  }
}
