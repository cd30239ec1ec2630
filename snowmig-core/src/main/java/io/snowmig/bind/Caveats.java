package io.snowmig.bind;

import io.snowmig.function.Builtin;
import io.snowmig.function.Builtins;
import io.snowmig.result.ModelColumn;
import io.snowmig.result.ModelColumn.Caveat;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Trees;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows each reason why SQL Server's own value can vary, from where it arises to the columns computed from it. */
final class Caveats {
    private final boolean clockIsPinned;
    private final Map<Form.Column, Set<Caveat>> ofColumns = new HashMap<>();

    Caveats(boolean clockIsPinned) {
        this.clockIsPinned = clockIsPinned;
    }

    static Set<Caveat> union(Set<Caveat> first, Set<Caveat> second) {
        if (first.containsAll(second)) {
            return first;
        }
        Set<Caveat> both = EnumSet.copyOf(second);
        both.addAll(first);
        return Collections.unmodifiableSet(both);
    }

    /** The column, as one whose text was picked from equal values. */
    static ModelColumn picked(ModelColumn column) {
        if (!column.type().kind().isText()) {
            return column;
        }
        return new ModelColumn(
                column.source(),
                column.target(),
                column.type(),
                union(column.caveats(), Set.of(Caveat.ARBITRARY_SPELLING)));
    }

    void declare(Alias relation, List<ModelColumn> columns) {
        for (ModelColumn column : columns) {
            if (!column.caveats().isEmpty()) {
                ofColumns.put(new Form.Column(relation, column.target()), column.caveats());
            }
        }
    }

    Set<Caveat> of(Expr value) {
        if (value.form() instanceof Form.Column column) {
            return ofColumns.getOrDefault(column, Set.of());
        }
        Set<Caveat> found = EnumSet.noneOf(Caveat.class);
        int[] keyUses = new int[1];
        Trees.walk(
                value,
                part -> {
                    collect(part, found);
                    // Whether a key is NULL does not depend on its number. A MERGE tells matched rows so.
                    keyUses[0] += part.form() instanceof Form.IsNull test ? -keys(test.operand()) : keys(part);
                },
                relation -> {});
        if (keyUses[0] == 0) {
            found.remove(Caveat.ARBITRARY_KEY);
        }
        if (!value.kind().isApproximate()) {
            found.remove(Caveat.APPROXIMATE);
        }
        if (!value.kind().isText()) {
            found.remove(Caveat.ARBITRARY_SPELLING);
        }
        if (clockIsPinned) {
            found.remove(Caveat.CLOCK);
        }
        return found.isEmpty() ? Set.of() : Collections.unmodifiableSet(found);
    }

    /** 1 for a column that holds keys of no defined order, else 0. */
    private int keys(Expr part) {
        return part.form() instanceof Form.Column column
                        && ofColumns.getOrDefault(column, Set.of()).contains(Caveat.ARBITRARY_KEY)
                ? 1
                : 0;
    }

    private void collect(Expr part, Set<Caveat> found) {
        if (part.form() instanceof Form.Column column) {
            found.addAll(ofColumns.getOrDefault(column, Set.of()));
        } else if (part.form() instanceof Form.Call call) {
            Builtins.find(call.name())
                    .map(Builtin::caveat)
                    .filter(caveat ->
                            caveat != Caveat.APPROXIMATE || part.kind().isApproximate())
                    .filter(caveat ->
                            caveat != Caveat.ARBITRARY_SPELLING || part.kind().isText())
                    .ifPresent(found::add);
        }
    }
}
