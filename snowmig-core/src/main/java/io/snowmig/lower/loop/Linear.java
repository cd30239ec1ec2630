package io.snowmig.lower.loop;

import io.snowmig.lower.value.Terms;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** A sum of multiples of expressions, and a constant. A moment counts in seconds. */
record Linear(Map<Form, BigDecimal> terms, BigDecimal constant) {
    private static final Map<String, Integer> SECONDS =
            Map.of("week", 604_800, "day", 86_400, "hour", 3600, "minute", 60, "second", 1);

    static Linear of(Expr written) {
        Expr value = Independence.plain(written);
        if (value.constant() instanceof BigDecimal number) {
            return new Linear(Map.of(), number);
        }
        if (value.form() instanceof Form.Binary binary && value.kind().isInteger()) {
            Linear left = of(binary.left());
            Linear right = of(binary.right());
            if (binary.operator() == Operator.ADD || binary.operator() == Operator.SUBTRACT) {
                return left.plus(right, BigDecimal.valueOf(binary.operator() == Operator.ADD ? 1 : -1));
            }
        }
        if (value.form() instanceof Form.Call call && call.name().equals("DATEADD")) {
            Integer size = SECONDS.get(((Form.Keyword) call.arguments().get(0).form()).word());
            // A smalldatetime would round seconds away.
            if (size != null
                    && call.arguments().get(1).kind().isInteger()
                    && (size > 1 || value.kind() != TypeKind.SMALLDATETIME)) {
                return of(call.arguments().get(2)).plus(of(call.arguments().get(1)), BigDecimal.valueOf(size));
            }
        }
        return new Linear(Map.of(value.form(), BigDecimal.ONE), BigDecimal.ZERO);
    }

    Linear minus(Linear other) {
        return plus(other, BigDecimal.ONE.negate());
    }

    boolean reads(Alias relation) {
        return terms.keySet().stream()
                .anyMatch(term ->
                        Terms.relationsRead(Expr.of(term, SqlType.UNKNOWN)).contains(relation));
    }

    private Linear plus(Linear other, BigDecimal factor) {
        Map<Form, BigDecimal> sum = new HashMap<>(terms);
        other.terms.forEach((term, multiple) -> sum.merge(term, multiple.multiply(factor), BigDecimal::add));
        sum.values().removeIf(multiple -> multiple.signum() == 0);
        return new Linear(sum, constant.add(other.constant.multiply(factor)));
    }
}
