package io.snowmig.lower.table;

import io.snowmig.bind.Binder;
import io.snowmig.bind.BoundQuery;
import io.snowmig.bind.NamedRows;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.value.Stage;
import io.snowmig.lower.value.Terms;
import io.snowmig.result.ModelColumn;
import io.snowmig.tree.Body;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Query;
import io.snowmig.tree.Rewriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's rows after one statement. Rows that are only added wait until something reads them, so that a run of INSERTs is one CTE. */
public final class Version {
    private final Shape shape;
    private final @Nullable Version before;
    private final @Nullable BoundQuery added;
    private final @Nullable Refusal failure;
    private final boolean isEmpty;
    private final Doubts doubts;
    private @Nullable NamedRows rows;

    private Version(
            Shape shape,
            @Nullable Version before,
            @Nullable BoundQuery added,
            @Nullable NamedRows rows,
            @Nullable Refusal failure,
            Doubts doubts) {
        this.shape = shape;
        this.doubts = doubts;
        this.before = before;
        this.added = added;
        this.rows = rows;
        this.failure = failure;
        this.isEmpty = before == null && rows == null && failure == null;
    }

    static Version empty(Shape shape) {
        return new Version(shape, null, null, null, null, Doubts.NONE);
    }

    static Version of(Shape shape, NamedRows rows) {
        return new Version(shape, null, null, rows, null, Doubts.NONE);
    }

    Version plus(BoundQuery more, Doubts raised) {
        return failure != null
                ? this
                : new Version(shape, this, more, null, null, rows == null ? doubts.and(raised) : raised);
    }

    /** The version after a statement that does not convert. Only reading it refuses the routine. */
    Version spoiled(Refusal cause) {
        return failure != null ? this : new Version(shape, null, null, null, cause, Doubts.NONE);
    }

    Version reshaped(Shape other) {
        return new Version(other, before, added, rows, failure, doubts);
    }

    Shape shape() {
        // With no columns, it is the making of the table that failed.
        if (failure != null && shape.columns().isEmpty()) {
            throw failure;
        }
        return shape;
    }

    boolean isEmpty() {
        return isEmpty;
    }

    NamedRows rows(String name, Binder binder) {
        if (failure != null) {
            throw failure;
        }
        if (rows == null) {
            rows = Stage.named(
                    name + (isEmpty ? "_empty" : "_inserted"),
                    isEmpty ? noRows(shape, binder) : union(arms(name, binder)),
                    binder.context());
            if (!doubts.isEmpty() && rows instanceof NamedRows.Stored) {
                rows = Stage.named(name + "_checked", doubts.checked(rows, shape, name, binder), binder.context());
            }
        }
        return rows;
    }

    private List<BoundQuery> arms(String name, Binder binder) {
        Deque<BoundQuery> arms = new ArrayDeque<>();
        Version version = this;
        while (version.rows == null && version.before != null) {
            arms.addFirst(Objects.requireNonNull(version.added));
            version = version.before;
        }
        if (!version.isEmpty()) {
            arms.addFirst(Scanned.of(version.rows(name, binder), name, binder).select(shape, Exprs.TRUE, binder));
        }
        return List.copyOf(arms);
    }

    private static BoundQuery noRows(Shape shape, Binder binder) {
        return shape.select(
                Rewriter.map(shape.columns(), column -> Exprs.literal(null, column.type())),
                Terms.rows(null, Exprs.FALSE),
                binder);
    }

    /** The rows of SELECTs that all have one table's columns. */
    public static BoundQuery union(List<BoundQuery> arms) {
        if (arms.size() == 1) {
            return arms.get(0);
        }
        List<ModelColumn> columns = new ArrayList<>();
        for (ModelColumn column : arms.get(0).columns()) {
            Set<ModelColumn.Caveat> caveats = EnumSet.noneOf(ModelColumn.Caveat.class);
            arms.forEach(arm -> caveats.addAll(arm.columns().get(columns.size()).caveats()));
            columns.add(new ModelColumn(
                    column.source(), column.target(), column.type(), Collections.unmodifiableSet(caveats)));
        }
        List<Body> bodies = Rewriter.map(arms, arm -> arm.query().body());
        return new BoundQuery(
                Query.of(new Body.SetOperation(Body.SetOperator.UNION_ALL, bodies, Span.NONE)), List.copyOf(columns));
    }

    @Nullable
    Refusal failure() {
        return failure;
    }
}
