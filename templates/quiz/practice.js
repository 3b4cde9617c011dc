addEventListener("DOMContentLoaded", () => {
  // A number is a pair of BigInts, the second positive, so that the edge of a tolerance is exact.
  const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?$/i;
  const THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
  const ROOT = /^([+-]?)(?:(\d{1,6})\*?)?(?:√|sqrt)(?:(\d{1,9})|\((\d{1,9})\))$/i;
  const ten = (power) => 10n ** BigInt(Math.max(power, 0));

  function decimal(text) {
    const [, sign, whole, rest = "", power = 0] = DECIMAL.exec(text) ?? [];
    if (whole === undefined) return null;
    return [BigInt(sign + whole + rest) * ten(Number(power)), ten(rest.length) * ten(-power)];
  }

  function readings(text) {
    const [isRoot, sign, times = 1, bare, bracketed] = ROOT.exec(text) ?? [];
    if (isRoot) return [decimal(sign + (times * Math.sqrt(bare ?? bracketed)).toFixed(15))];
    // 1,250 has two, and either may be the one that was meant.
    const spellings = [text.replace(",", "."), THOUSANDS.test(text) ? text.replaceAll(",", "") : ""];
    return spellings.map(decimal).filter(Boolean);
  }

  function read(typed) {
    // NFKC would turn 1½ into 11/2 and 2² into 22, so only full-width characters go through it.
    const narrow = typed.replace(/[\uff01-\uff5e]/g, (c) => c.normalize("NFKC"));
    const text = narrow.replace(/[−–]/g, "-").replace(/^([+-])\s+/, "$1");
    const [, top, bottom, unit] = /^([^\s/%°]+)(?:\s*\/\s*([^\s/%°]+))?\s*([%°]?)$/.exec(text) ?? [];
    const scale = unit === "%" ? 100n : 1n;
    const values = readings(top ?? "").flatMap(([a, b]) =>
      readings(bottom ?? "1")
        .filter(([c]) => c)
        .map(([c, d]) => (c > 0 ? [a * d, b * c * scale] : [-a * d, -b * c * scale])),
    );
    return { values, isDecimal: !bottom, isPercent: unit === "%" };
  }

  const atMost = ([a, b], [c, d]) => a * d <= c * b;
  const meets = (band, low, high) => atMost(decimal(band.low), high) && atMost(low, decimal(band.high));

  function mark(input) {
    const typed = input.value.trim();
    if (!typed) return ["empty"];
    const { values, isDecimal, isPercent } = read(typed);
    if (!values.length) return ["unreadable"];
    const bands = JSON.parse(input.dataset.marking).filter((band) => !(isPercent && band.isPercent));
    const hits = bands.filter((band) => values.some((x) => meets(band, x, x)));
    if (hits.some((band) => !band.mistake)) return ["right"];
    if (hits.length) return ["wrong", hits[0].mistake];
    const [a, b] = values[0];
    const rounds = (band) => !band.mistake && meets(band, [2n * a - 1n, 2n * b], [2n * a + 1n, 2n * b]);
    // A lone digit is more likely a guess than a rounding.
    return [isDecimal && (a >= 10n || a <= -10n) && bands.some(rounds) ? "rough" : "wrong"];
  }

  const words = (name) => document.getElementById("words").content.getElementById(name).textContent;

  // A reason is HTML that was made with the page. What a student types is never put into it.
  function tell(element, verdict, reason = "", text = verdict && words(verdict)) {
    element.dataset.verdict = verdict;
    element.innerHTML = reason && ` ${reason}`;
    if (text) element.prepend(Object.assign(document.createElement("strong"), { textContent: text }));
  }

  function checkBlanks(inputs, status) {
    const verdicts = inputs.map((input) => {
      const [verdict, reason] = mark(input);
      tell(input.nextElementSibling, verdict, reason);
      input.setAttribute("aria-invalid", verdict !== "right" && verdict !== "empty");
      return verdict;
    });
    const right = verdicts.filter((verdict) => verdict === "right").length;
    const tally = words("tally").replace("RIGHT", right).replace("COUNT", inputs.length);
    tell(status, "", "", tally);
    return right === inputs.length;
  }

  function checkChoice(form, status) {
    const chosen = form.querySelector(":checked");
    tell(status, chosen?.value ?? "empty", chosen?.dataset.reason);
    return chosen?.value === "right";
  }

  function reveal(form) {
    const working = form.querySelector(".working[hidden]");
    if (!working) return;
    working.replaceChildren(working.firstElementChild.content);
    working.hidden = false;
    form.querySelector(".show").hidden = true;
    pcaReveal(working);
    return working;
  }

  function prepare(form) {
    const inputs = [...form.querySelectorAll("[data-marking]")];
    const status = form.querySelector("[role=status]");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (inputs.length ? checkBlanks(inputs, status) : checkChoice(form, status)) reveal(form);
    });
    // A verdict must not stay beside an answer that it was not about.
    form.addEventListener("input", ({ target }) => {
      tell(status, "");
      if (!inputs.includes(target)) return;
      tell(target.nextElementSibling, "");
      target.removeAttribute("aria-invalid");
    });
    // A choice that scrolls sideways must be within the keyboard's reach.
    for (const text of form.querySelectorAll(".choice > :last-child")) {
      if (text.scrollWidth > text.clientWidth) text.tabIndex = 0;
    }
    form.querySelector(".show")?.addEventListener("click", () => reveal(form).focus());
  }

  for (const question of document.querySelectorAll(".question")) {
    const place = question.querySelector(".version");
    const versions = question.querySelectorAll(":scope > template");
    let turn = 0;
    const deal = () => {
      place.replaceChildren(versions[turn++ % versions.length].content.cloneNode(true));
      place.querySelectorAll("form").forEach(prepare);
      pcaReveal(place);
    };
    deal();
    question.querySelector(".another")?.addEventListener("click", () => {
      deal();
      place.querySelector("h2").focus();
    });
  }
});
