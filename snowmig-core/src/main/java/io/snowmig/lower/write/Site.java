package io.snowmig.lower.write;

import io.snowmig.bind.Binder;
import io.snowmig.bind.Frame;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.value.Keeper;
import io.snowmig.lower.value.Precautions;
import io.snowmig.rule.Context;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where in a run a write stands.
 *
 * @param reached the condition under which it runs
 * @param rowLimit the SET ROWCOUNT in force
 * @param loops those around it, the outermost first
 * @param counts whether anything may read its row count
 */
public record Site(
        Binder binder,
        Frame frame,
        Tables tables,
        Keeper keeper,
        Expr reached,
        @Nullable Expr rowLimit,
        boolean counts,
        List<Repetition> loops) {
    /** The query, which cannot fail unless this place is reached. */
    public Query wary(Query query) {
        return Precautions.within(reached).query(query);
    }

    Context context() {
        return binder.context();
    }

    Table writable(List<String> name, Span span) {
        return tables.writable(name, frame.owner(), span);
    }

    Site withoutLimit() {
        return new Site(binder, frame, tables, keeper, reached, null, false, loops);
    }

    public Site reachedAlways() {
        return new Site(binder, frame, tables, keeper, Exprs.TRUE, null, false, loops);
    }

    /** For a write that has been spread over the passes, and so is made once. */
    Site outsideLoops() {
        return new Site(binder, frame, tables, keeper, Exprs.TRUE, null, false, List.of());
    }
}
