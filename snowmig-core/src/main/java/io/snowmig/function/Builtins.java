package io.snowmig.function;

import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every function that converts. One that is not here is refused. */
public final class Builtins {
    private static final Map<String, Builtin> BY_NAME = Stream.of(
                    LogicalFunctions.ALL,
                    MathFunctions.ALL,
                    BitFunctions.ALL,
                    DateArithmetic.ALL,
                    DatePartFunctions.ALL,
                    DateConstructors.ALL,
                    ClockFunctions.ALL,
                    RunFunctions.ALL,
                    ZoneFunctions.ALL,
                    FormatFunctions.ALL,
                    TextSlices.ALL,
                    TextSearches.ALL,
                    TextBuilders.ALL,
                    TextMeasures.ALL,
                    LetterCases.ALL,
                    CharacterCodes.ALL,
                    Hashes.ALL,
                    TextQuoting.ALL,
                    NumeralFunctions.ALL,
                    JsonFunctions.ALL,
                    Series.ALL,
                    XmlFunctions.ALL,
                    AggregateFunctions.ALL,
                    WindowFunctions.ALL,
                    Failures.ALL,
                    InternalFunctions.ALL)
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableMap(Builtin::name, builtin -> builtin));

    private Builtins() {}

    public static Optional<Builtin> find(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    /** Whether this is an aggregate over a group, rather than over a window. */
    public static boolean isAggregate(Expr expr) {
        if (!(expr.form() instanceof Form.Call call) || call.window() != null) {
            return false;
        }
        Builtin builtin = BY_NAME.get(call.name());
        return builtin != null && builtin.role() == Builtin.Role.AGGREGATE;
    }
}
