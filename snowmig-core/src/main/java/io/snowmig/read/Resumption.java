package io.snowmig.read;

import io.snowmig.diagnostic.Span;
import io.snowmig.parse.Batch;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where to go on inside a batch after an error. Many scripts have no GO between their definitions, and one mistake
 * must not make the objects after it vanish.
 */
final class Resumption {
    private static final String MODULE =
            "(?:CREATE|ALTER)\\s+(?:OR\\s+ALTER\\s+)?(?:VIEW|PROC|PROCEDURE|FUNCTION|TRIGGER)";
    private static final Pattern AFTER_ROUTINE = lineStarting(MODULE);
    private static final Pattern AFTER_OTHER = lineStarting(
            MODULE + "|(?:CREATE|ALTER|DROP)\\s+(?:TABLE|VIEW|TYPE|SYNONYM|SEQUENCE)|USE(?=\\h+\\S+\\h*$)");

    private Resumption() {}

    /** The offset of the next definition that starts a line, or -1 if the batch was read whole or has no more. */
    static int after(Batch batch) {
        if (batch.errors().isEmpty()) {
            return -1;
        }
        Span span = batch.span();
        int from = span.start();
        Pattern pattern = AFTER_OTHER;
        if (!batch.statements().isEmpty()) {
            Statement last = batch.statements().get(batch.statements().size() - 1);
            from = last instanceof Ddl.Unparsed
                    ? last.span().start()
                    : last.span().end();
            // What a routine's body creates is no object of the estate.
            pattern = isRoutine(last) ? AFTER_ROUTINE : pattern;
        }
        String text = span.file().text();
        Quoting quoting = new Quoting();
        int passed = from;
        for (Matcher start = pattern.matcher(text).region(from, span.end()).useAnchoringBounds(false); start.find(); ) {
            int offset = start.start(1);
            quoting.pass(text, passed, offset);
            passed = offset;
            if (offset > from
                    && quoting.inCode()
                    && span.file().line(offset) >= batch.errors().get(0).line()) {
                return offset;
            }
        }
        return -1;
    }

    /** A definition that did not parse ends where reading goes on, and not with its batch. */
    static Statement endingAt(int next, Statement statement) {
        return next >= 0 && statement instanceof Ddl.Unparsed broken
                ? new Ddl.Unparsed(
                        broken.verb(),
                        broken.kind(),
                        broken.name(),
                        broken.error(),
                        new Span(broken.span().file(), broken.span().start(), next))
                : statement;
    }

    /** Whether it is a procedure, function or trigger that did not parse. */
    static boolean isRoutine(Statement statement) {
        return statement instanceof Ddl.Unparsed unparsed
                && !unparsed.kind().equals("TABLE")
                && !unparsed.kind().equals("VIEW");
    }

    private static Pattern lineStarting(String words) {
        return Pattern.compile("(?im)^\\h*(" + words + ")\\b");
    }
}
