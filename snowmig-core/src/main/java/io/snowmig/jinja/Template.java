package io.snowmig.jinja;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One text with Jinja in it. */
public record Template(SourceFile file, List<Node> nodes) {
    /** @throws Refusal with SYNTAX_ERROR and the line, if the Jinja is broken */
    public static Template parse(SourceFile file) {
        return parse(new Span(file, 0, file.text().length()));
    }

    /** Reads a stretch of a file, such as a value in YAML. */
    public static Template parse(Span text) {
        return new Template(text.file(), new Tags(text).all());
    }

    /** Visits every node, parents first. */
    public static void walk(List<Node> nodes, Consumer<Node> visitor) {
        for (Node node : nodes) {
            visitor.accept(node);
            walk(node.children(), visitor);
        }
    }

    /** Visits a term and all within it, parents first. */
    public static void walk(Term term, Consumer<Term> visitor) {
        visitor.accept(term);
        for (Term part : term.parts()) {
            walk(part, visitor);
        }
    }

    /** Every call in every tag and branch, those in arguments too. */
    public List<Term.Call> calls() {
        List<Term.Call> calls = new ArrayList<>();
        Consumer<Term> collect = term -> {
            if (term instanceof Term.Call call) {
                calls.add(call);
            }
        };
        walk(nodes, node -> node.terms().forEach(term -> walk(term, collect)));
        return calls;
    }

    /** The blocks of one keyword, such as {@code macro} or {@code snapshot}. */
    public List<Node.Block> blocks(String keyword) {
        List<Node.Block> blocks = new ArrayList<>();
        walk(nodes, node -> {
            if (node instanceof Node.Block block && block.keyword().equals(keyword)) {
                blocks.add(block);
            }
        });
        return blocks;
    }
}
