package io.snowmig.parity;

import io.snowmig.result.Output;
import io.snowmig.warehouse.RelationName;
import java.util.List;

/**
 * Two sides to compare. The source's rows have the output's columns, in order.
 *
 * @param keyOwners the tables upstream that give out the surrogate keys which this output may hold
 * @param isTable whether other objects may join its keys to their owners'
 */
public record Comparison(
        Output output, RelationName target, SourceRows source, List<Comparison> keyOwners, boolean isTable) {
    public Comparison(Output output, RelationName target, SourceRows source) {
        this(output, target, source, List.of(), false);
    }

    boolean isSmall() {
        return source instanceof SourceRows.Found found && found.rows().isSmall();
    }

    String name() {
        return output.extract();
    }

    @Override
    public String toString() {
        return name();
    }
}
