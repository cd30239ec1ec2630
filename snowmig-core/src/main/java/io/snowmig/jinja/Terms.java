package io.snowmig.jinja;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the expressions of one tag, by Jinja's precedence. */
final class Terms {
    private static final List<List<String>> LEVELS = List.of(
            List.of("or"),
            List.of("and"),
            List.of("==", "!=", "<", "<=", ">", ">=", "in", "not"),
            List.of("+", "-"),
            List.of("~"),
            List.of("*", "/", "//", "%"),
            List.of("**"));
    private static final int COMPARISON = 2;
    private static final int MOST_LINKS = 1000;
    private static final List<String> NO_TEST_ARGUMENT = List.of("else", "or", "and", "if", "is", "in", "not");

    private final TagReader in;

    Terms(TagReader in) {
        this.in = in;
    }

    /** One term, or several that commas make a tuple of. */
    Term tuple() {
        return tuple(this::term);
    }

    Term tuple(Supplier<Term> item) {
        int start = in.start();
        Term first = item.get();
        if (!in.at(",")) {
            return first;
        }
        List<Term> items = new ArrayList<>(List.of(first));
        while (in.accept(",") && in.kind() != TagReader.Kind.END && !in.at(")")) {
            items.add(item.get());
        }
        return new Term.Sequence(List.copyOf(items), in.since(start));
    }

    Term term() {
        int start = in.start();
        Term value = unconditional();
        for (int links = 1; in.accept("if"); links++) {
            requireShort(links, start);
            Term condition = unconditional();
            List<Term> parts = in.accept("else") ? List.of(value, condition, term()) : List.of(value, condition);
            value = new Term.Operation("if", parts, in.since(start));
        }
        return value;
    }

    Term unconditional() {
        return binary(0);
    }

    /** Items up to the closing bracket. A comma may follow the last. */
    <T> List<T> until(String closer, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!in.accept(closer)) {
            items.add(item.get());
            if (!in.at(closer)) {
                in.expect(",");
            }
        }
        return List.copyOf(items);
    }

    private Term binary(int level) {
        int start = in.start();
        if (level == LEVELS.size()) {
            return filtered(signed(), start);
        }
        if (level == COMPARISON && in.accept("not")) {
            return new Term.Operation("not", List.of(binary(level)), in.since(start));
        }
        Term left = binary(level + 1);
        for (int links = 1; atAny(LEVELS.get(level)); links++) {
            requireShort(links, start);
            String operator = in.take();
            if (operator.equals("not")) {
                in.expect("in");
                operator = "not in";
            }
            left = new Term.Operation(operator, List.of(left, binary(level + 1)), in.since(start));
        }
        return left;
    }

    /** Each link of a chain makes the tree one level deeper. */
    private void requireShort(int links, int start) {
        if (links > MOST_LINKS) {
            throw new Refusal(in.since(start), Code.LIMIT_EXCEEDED, "A Jinja expression has more than 1,000 links.");
        }
    }

    private boolean atAny(List<String> wordsOrSymbols) {
        for (String candidate : wordsOrSymbols) {
            if (in.at(candidate)) {
                return true;
            }
        }
        return false;
    }

    private Term signed() {
        int start = in.start();
        if (in.at("-") || in.at("+")) {
            return new Term.Operation(in.take(), List.of(signed()), in.since(start));
        }
        return suffixed(primary(), start);
    }

    private Term filtered(Term input, int start) {
        Term term = input;
        for (int links = 1; in.at("|") || in.at("is"); links++) {
            requireShort(links, start);
            boolean test = in.take().equals("is");
            boolean negated = test && in.accept("not");
            String name = in.name();
            List<Term.Argument> arguments = in.at("(") ? arguments() : test ? testArgument() : List.of();
            term = new Term.Filter(term, name, test, arguments, in.since(start));
            term = negated ? new Term.Operation("not", List.of(term), in.since(start)) : term;
        }
        return term;
    }

    private List<Term.Argument> testArgument() {
        boolean symbol = in.kind() == TagReader.Kind.SYMBOL && !in.at("[") && !in.at("{");
        if (symbol || in.kind() == TagReader.Kind.END || atAny(NO_TEST_ARGUMENT)) {
            return List.of();
        }
        Term value = signed();
        return List.of(new Term.Argument(null, value, value.span()));
    }

    private Term suffixed(Term first, int start) {
        Term term = first;
        for (int links = 0; ; links++) {
            requireShort(links, start);
            if (in.accept(".")) {
                String name = in.kind() == TagReader.Kind.NUMBER ? in.take() : in.name();
                term = new Term.Attribute(term, name, in.since(start));
            } else if (in.accept("[")) {
                term = subscript(term, start);
            } else if (in.at("(")) {
                term = new Term.Call(term, arguments(), in.since(start));
            } else {
                return term;
            }
        }
    }

    private Term subscript(Term owner, int start) {
        List<Term> parts = new ArrayList<>(List.of(owner));
        boolean slice = false;
        while (!in.accept("]")) {
            if (in.accept(":")) {
                slice = true;
            } else {
                parts.add(tuple());
            }
        }
        return new Term.Operation(slice || parts.size() != 2 ? "[:]" : "[]", List.copyOf(parts), in.since(start));
    }

    private List<Term.Argument> arguments() {
        in.expect("(");
        return until(")", () -> {
            int start = in.start();
            String name = in.at("*") || in.at("**") ? in.take() : null;
            if (in.atKeywordArgument()) {
                name = in.name();
                in.expect("=");
            }
            return new Term.Argument(name, term(), in.since(start));
        });
    }

    private Term primary() {
        int start = in.start();
        return switch (in.kind()) {
            case NAME -> word(in.take(), in.since(start));
            case NUMBER -> number(in.take(), in.since(start));
            case STRING -> strings();
            case SYMBOL, END -> bracketed();
        };
    }

    private static Term number(String digits, Span span) {
        try {
            return new Term.Literal(new BigDecimal(digits.replace("_", "")), span);
        } catch (NumberFormatException e) {
            throw TagReader.error(span, "This number in the Jinja is out of range.");
        }
    }

    /** Strings that stand side by side are one. */
    private Term strings() {
        int start = in.start();
        Term first = new Term.Literal(in.take(), in.since(start));
        return in.kind() == TagReader.Kind.STRING
                ? new Term.Operation("~", List.of(first, strings()), in.since(start))
                : first;
    }

    private static Term word(String word, Span span) {
        return switch (word) {
            case "true", "True" -> new Term.Literal(true, span);
            case "false", "False" -> new Term.Literal(false, span);
            case "none", "None" -> new Term.Literal(null, span);
            default -> new Term.Name(word, span);
        };
    }

    private Term bracketed() {
        int start = in.start();
        if (in.accept("[")) {
            return new Term.Sequence(until("]", this::term), in.since(start));
        }
        if (in.accept("{")) {
            return new Term.Dictionary(until("}", this::entry), in.since(start));
        }
        if (!in.accept("(")) {
            throw in.expected("a value");
        }
        if (in.accept(")")) {
            return new Term.Sequence(List.of(), in.since(start));
        }
        Term inner = tuple();
        in.expect(")");
        return inner;
    }

    private Term.Entry entry() {
        Term key = term();
        in.expect(":");
        return new Term.Entry(key, term());
    }
}
