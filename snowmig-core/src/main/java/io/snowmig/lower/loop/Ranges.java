package io.snowmig.lower.loop;

import io.snowmig.lower.value.Conversions;
import io.snowmig.lower.value.Formulas;
import io.snowmig.lower.value.Terms;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Proves that the ranges of numbers or moments which a loop's passes work on follow each other, and so do not overlap. */
public record Ranges(Alias pass, Collection<Carried> variables, Formulas formulas) {
    /** @param closed whether both its ends belong to it */
    public record Range(Expr start, Expr end, boolean closed) {}

    boolean followEachOther(Range range) {
        Expr next = inNextPass(range.start());
        return next != null && startsAfter(next, range) && (advances(range.start()) || advances(range.end()));
    }

    private boolean startsAfter(Expr next, Range range) {
        if (isMonthOf(range.start(), range.end(), next)) {
            return true;
        }
        Linear gap = Linear.of(next).minus(Linear.of(range.end()));
        if (!gap.terms().isEmpty()
                && isSteady(range.start())
                && step(range.start()).equals(step(range.end()))) {
            // Ends that move in step stay as far apart as they began.
            Rewriter first = substituting(Carried::initial);
            gap = Linear.of(first.expr(next)).minus(Linear.of(first.expr(range.end())));
        }
        return gap.terms().isEmpty() && gap.constant().signum() >= (range.closed() ? 1 : 0);
    }

    /** A steady step that is not positive leaves the ranges empty. */
    private boolean advances(Expr bound) {
        return isSteady(bound)
                || variables.stream()
                        .filter(variable -> variable.is(Conversions.bare(bound)))
                        .map(variable -> Counter.of(variable, formulas))
                        .anyMatch(counter -> counter != null && counter.step().signum() > 0);
    }

    private boolean isSteady(Expr bound) {
        return step(bound).filter(step -> !step.reads(pass)).isPresent();
    }

    private Optional<Linear> step(Expr bound) {
        return Optional.ofNullable(inNextPass(bound))
                .map(next -> Linear.of(next).minus(Linear.of(bound)));
    }

    /** Null where the value reads the row of a cursor. */
    private @Nullable Expr inNextPass(Expr value) {
        boolean carried = Correlation.outerColumns(value).stream()
                .filter(column -> Correlation.relationOf(column).equals(pass))
                .allMatch(column -> variables.stream().anyMatch(variable -> variable.is(column)));
        return carried ? substituting(Carried::next).expr(value) : null;
    }

    private Rewriter substituting(Function<Carried, Expr> value) {
        return Terms.substituting(variables.stream()
                .collect(Collectors.toMap(variable -> variable.start().form(), value)));
    }

    /** From a day to EOMONTH of it, with the next start a month later. */
    private static boolean isMonthOf(Expr start, Expr end, Expr next) {
        Expr from = Independence.plain(start);
        return Independence.plain(end).form() instanceof Form.Call last
                && last.name().equals("EOMONTH")
                && last.arguments().equals(List.of(from))
                && Independence.plain(next).form() instanceof Form.Call later
                && later.name().equals("DATEADD")
                && later.arguments().get(0).form().equals(new Form.Keyword("month"))
                && later.arguments().get(1).isNumber(1)
                && later.arguments().get(2).equals(from);
    }
}
