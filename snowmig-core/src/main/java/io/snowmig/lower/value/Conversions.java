package io.snowmig.lower.value;

import io.snowmig.function.Failures;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sees through the conversions that change no value. */
public final class Conversions {
    private static final int ISO_STYLE = 112;
    private static final int ISO_LENGTH = 8;

    private static final Map<String, Long> KEY_WEIGHTS = Map.of("YEAR", 10_000L, "MONTH", 100L, "DAY", 1L);

    private Conversions() {}

    public static Expr bare(Expr value) {
        if (Failures.isFitted(value)) {
            // It loses only blanks at the end, which no comparison sees.
            return bare(Trees.children(value).get(0));
        }
        return value.form() instanceof Form.Conversion cast
                        && !cast.lenient()
                        && cast.style() == null
                        && keeps(cast.operand().type(), value.type())
                ? bare(cast.operand())
                : value;
    }

    /** The column of the relation that the value is computed from, if different ones give different values; else the value. */
    public static Expr source(Expr written, Alias relation) {
        Expr value = bare(written);
        Form form = value.form();
        if (form instanceof Form.Binary sum
                && value.kind().isInteger()
                && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)) {
            boolean left = Terms.relationsRead(sum.left()).contains(relation);
            return left == Terms.relationsRead(sum.right()).contains(relation)
                    ? value
                    : source(left ? sum.left() : sum.right(), relation);
        }
        if (form instanceof Form.Call call
                && call.name().equals("DATEADD")
                && call.arguments().get(0).form() instanceof Form.Keyword unit) {
            Expr amount = call.arguments().get(1);
            Expr moment = call.arguments().get(2);
            if (!Terms.relationsRead(moment).contains(relation)) {
                return unit.word().matches("year|quarter|month|week|day") ? source(amount, relation) : value;
            }
            return unit.word().matches("week|day") && amount.constant() != null ? source(moment, relation) : value;
        }
        return value;
    }

    /** The moment whose day the value names, as a date or as a key such as 20240131; null if it is no such value. */
    public static @Nullable Expr dayNamedBy(Expr written) {
        Expr value = bare(written);
        if (value.form() instanceof Form.Conversion cast
                && cast.operand().kind().isTemporal()) {
            return value.kind() == TypeKind.DATE
                            || (Objects.equals(cast.style(), ISO_STYLE)
                                    && value.type().length() >= ISO_LENGTH)
                    ? cast.operand()
                    : null;
        }
        if (value.form() instanceof Form.Conversion cast) {
            return value.kind().isInteger() ? dayNamedBy(cast.operand()) : null;
        }
        if (value.form() instanceof Form.Call call
                && call.name().equals("FORMAT")
                && "yyyyMMdd".equals(call.arguments().get(1).constant())) {
            return call.arguments().get(0);
        }
        Map<String, Long> weights = new HashMap<>();
        Set<Expr> moments = new HashSet<>();
        return weigh(value, 1, weights, moments) && moments.size() == 1 && weights.equals(KEY_WEIGHTS)
                ? moments.iterator().next()
                : null;
    }

    /** Reads a sum of multiples of date parts. */
    private static boolean weigh(Expr written, long factor, Map<String, Long> weights, Set<Expr> moments) {
        Form form = bare(written).form();
        if (form instanceof Form.Binary binary) {
            return binary.operator() == Operator.ADD
                    ? weigh(binary.left(), factor, weights, moments) && weigh(binary.right(), factor, weights, moments)
                    : binary.operator() == Operator.MULTIPLY
                            && binary.right().constant() instanceof BigDecimal more
                            && binary.right().kind().isInteger()
                            && weigh(binary.left(), factor * more.longValue(), weights, moments);
        }
        if (!(form instanceof Form.Call call) || !call.name().equals("DATEPART")) {
            return false;
        }
        moments.add(call.arguments().get(1));
        weights.merge(
                ((Form.Keyword) call.arguments().get(0).form()).word().toUpperCase(Locale.ROOT), factor, Long::sum);
        return true;
    }

    /** A number that is too large fails, so only digits after the point can be lost. */
    private static boolean keeps(SqlType from, SqlType to) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (source.isExact()) {
            return target.isExact() && target != TypeKind.BIT && to.scale() >= from.scale();
        }
        if (source.isText()) {
            return target.isText()
                    && (target.isUnicode() || !source.isUnicode())
                    && (to.isMax() || (!from.isMax() && to.length() >= from.length()));
        }
        return source == TypeKind.DATE
                ? target.isTimestamp()
                : source.isTimestamp()
                        && target == TypeKind.DATETIME2
                        && source != TypeKind.DATETIMEOFFSET
                        && to.scale() >= from.scale();
    }
}
