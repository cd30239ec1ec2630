package io.snowmig.lower.table;

import io.snowmig.bind.Binder;
import io.snowmig.bind.Frame;
import io.snowmig.bind.NamedRows;
import io.snowmig.bind.TableVersions;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.value.Keeper;
import io.snowmig.lower.value.Stage;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.typing.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables in sight of one routine: its table variables, the temporary tables of the call stack, and those of the catalog that the run writes. */
public final class Tables {
    private static final Pattern WEEKS =
            Pattern.compile("(?i)@@DATEFIRST|\\bDATE(PART|NAME|TRUNC)\\s*\\(\\W*(week|wk|ww|weekday|dw|w)\\b");

    /** What all the routines of a run share. */
    private static final class Shared {
        final Map<ObjectName, Table> stored = new LinkedHashMap<>();
        final Map<ObjectName, Refusal> ignored = new HashMap<>();
        final IdentityHashMap<Object, Table> holders = new IdentityHashMap<>();

        /** For the versions that are written out where they are read, and may have been copied since. */
        final Map<Query, Table> copies = new HashMap<>();

        final List<Runnable> asOpened = new ArrayList<>();
    }

    private final Binder binder;
    private final StoredTables policy;
    private final Shared shared;
    private final @Nullable Tables caller;
    private final TableVersions outside;
    private final Map<String, Table> own = new LinkedHashMap<>();
    private Expr alive = Exprs.TRUE;

    /** @param outside what the query that calls a function sees */
    public Tables(Binder binder, StoredTables policy, TableVersions outside) {
        this(binder, policy, new Shared(), null, outside);
    }

    private Tables(Binder binder, StoredTables policy, Shared shared, @Nullable Tables caller, TableVersions outside) {
        this.binder = binder;
        this.policy = policy;
        this.shared = shared;
        this.caller = caller;
        this.outside = outside;
    }

    /** Those of a procedure that this routine calls. */
    public Tables ofCallee() {
        return new Tables(binder, policy, shared, this, outside);
    }

    public static boolean isLocal(List<String> name) {
        String last = name.get(name.size() - 1);
        return last.startsWith("#") || last.startsWith("@");
    }

    /** A global temporary table outlasts the procedure that makes it. */
    public Table create(String name, Shape shape, Expr reached) {
        if (name.startsWith("##") && caller != null) {
            return caller.create(name, shape, reached);
        }
        Table table = new Table(this, name, Version.empty(shape), reached);
        own.put(Frame.key(name), table);
        return table;
    }

    /** Tells that the routine has ended wherever the condition does not hold, and its own tables with it. */
    public void alive(Expr condition) {
        alive = condition;
    }

    Expr alive() {
        return alive;
    }

    /** Lets a table-valued parameter stand for the caller's table. */
    public void share(String name, Table table) {
        own.put(Frame.key(name), table);
    }

    /** The table that the name means, if the run can write it. */
    public @Nullable Table table(List<String> name, ObjectName user) {
        if (isLocal(name)) {
            String key = Frame.key(name.get(name.size() - 1));
            Table table = own.get(key);
            return table == null && caller != null && key.startsWith("#") ? caller.table(name, user) : table;
        }
        if (!(binder.catalog().resolve(name, user).orElse(null) instanceof Definition.Table definition)) {
            return null;
        }
        if (!shared.stored.containsKey(definition.name())) {
            policy.firstVersion(definition)
                    .ifPresent(rows -> shared.stored.put(definition.name(), opened(definition, rows)));
        }
        return shared.stored.get(definition.name());
    }

    /** As {@link #table}, but refuses any other. */
    public Table writable(List<String> name, ObjectName user, Span span) {
        Table table = table(name, user);
        if (table != null) {
            return table;
        }
        String written = String.join(".", name);
        if (name.size() > 3) {
            throw new Refusal(span, Code.LINKED_SERVER, written + " is on a linked server.");
        }
        Definition found =
                isLocal(name) ? null : binder.catalog().resolve(name, user).orElse(null);
        if (found == null) {
            throw new Refusal(span, Code.MISSING_OBJECT, written + " is defined nowhere.");
        }
        String why = found instanceof Definition.Table
                ? ", but no change that lasts was found, as when the write is always rolled back."
                : ", and a model only returns rows.";
        throw new Refusal(span, Code.UNSUPPORTED_STATEMENT, "It writes " + written + why);
    }

    /** Whether writes to the table are left out. If so, it is from now on unreadable. */
    public boolean ignoreWrite(List<String> name, ObjectName user, Span span) {
        if (!ignoresWrites(name, user)) {
            return false;
        }
        shared.ignored.putIfAbsent(
                binder.catalog().resolve(name, user).orElseThrow().name(),
                new Refusal(
                        span,
                        Code.UNSUPPORTED_STATEMENT,
                        "This write to " + String.join(".", name) + " is left out, but a result depends on it."));
        return true;
    }

    public boolean ignoresWrites(List<String> name, ObjectName user) {
        return !isLocal(name)
                && binder.catalog()
                        .resolve(name, user)
                        .filter(found -> policy.ignoresWrites(found.name()))
                        .isPresent();
    }

    /** As a statement sees them under these settings, which also hold in the views that it reads. */
    public TableVersions under(Session session, BiConsumer<Table, Span> onRead) {
        return (name, user, span) -> find(name, user, span, session, onRead);
    }

    private @Nullable NamedRows find(
            List<String> name, ObjectName user, Span span, Session session, BiConsumer<Table, Span> onRead) {
        Definition definition =
                isLocal(name) ? null : binder.catalog().resolve(name, user).orElse(null);
        if (definition != null && shared.ignored.containsKey(definition.name())) {
            throw shared.ignored.get(definition.name());
        }
        Table table = table(name, user);
        if (table != null) {
            onRead.accept(table, span);
            return table.named();
        }
        if (definition instanceof Definition.Module module
                && module.syntax() instanceof Ddl.View view
                && (readsChanged(module.name(), new HashSet<>())
                        || dependsOn(session, module, new HashSet<>())
                        || (binder.salvages(module) && !reads(module.name(), module.name(), new HashSet<>())))) {
            Frame frame = new Frame(
                    module.name(),
                    session.withCollation(
                            binder.catalog().collation(module.name().database())),
                    module.ansiNulls(),
                    Map.of(),
                    under(session, onRead));
            return Stage.named(
                    module.name().name(),
                    binder.named(binder.query(view.query(), frame), view.columns(), view.span()),
                    binder.context());
        }
        return isLocal(name) ? null : outside.find(name, user, span);
    }

    /** The table of which the relation reads a version. */
    public @Nullable Table holderOf(Relation relation) {
        return relation instanceof Relation.Scan scan
                ? shared.holders.get(scan.origin())
                : relation instanceof Relation.Derived derived
                        ? shared.holders.getOrDefault(derived.query(), shared.copies.get(derived.query()))
                        : null;
    }

    /** The catalog's tables that the run has opened. Each one's {@link Table#rows} is its last version. */
    public Map<ObjectName, Table> stored() {
        return Collections.unmodifiableMap(shared.stored);
    }

    /** Every table in sight, or hidden by one that is. */
    public List<Table> all() {
        List<Table> all = new ArrayList<>(caller == null ? shared.stored.values() : caller.all());
        all.addAll(own.values());
        return all.stream().distinct().toList();
    }

    /** What takes every table back to how it is now. */
    public Runnable checkpoint() {
        List<Runnable> states = Rewriter.map(all(), Table::checkpoint);
        Map<String, Table> named = new LinkedHashMap<>(own);
        Expr living = alive;
        int opened = shared.asOpened.size();
        return () -> {
            states.forEach(Runnable::run);
            shared.asOpened.subList(opened, shared.asOpened.size()).forEach(Runnable::run);
            own.clear();
            own.putAll(named);
            alive = living;
        };
    }

    Binder binder() {
        return binder;
    }

    void register(NamedRows rows, Table table) {
        if (rows instanceof NamedRows.Correlated perRow) {
            shared.copies.put(perRow.query(), table);
        }
        shared.holders.put(
                rows instanceof NamedRows.Stored stored ? stored.origin() : ((NamedRows.Correlated) rows).query(),
                table);
    }

    private Table opened(Definition.Table definition, NamedRows.Stored rows) {
        Table table = new Table(
                this, definition.name().name(), Version.of(Shape.of(definition, rows.columns()), rows), Exprs.TRUE);
        table.outlast();
        if (table.shape().identity() != null) {
            table.lastIdentity(new Keeper(binder, Map.of(), false, false)
                    .keep(table.name() + "_last_identity", table.furthestIdentity(table.beforeSeed()), Exprs.TRUE));
        }
        shared.asOpened.add(table.checkpoint());
        return table;
    }

    /** A view's model does not show what this run has written so far, so such a view is written out. */
    private boolean readsChanged(ObjectName object, Set<ObjectName> seen) {
        for (ObjectName dependency : binder.catalog().dependencies(object)) {
            Definition definition =
                    seen.add(dependency) ? binder.catalog().find(dependency).orElse(null) : null;
            boolean changed = definition instanceof Definition.Table table
                    ? shared.stored.containsKey(dependency)
                            || shared.ignored.containsKey(dependency)
                            || policy.firstVersion(table).isPresent()
                    : definition != null && readsChanged(dependency, seen);
            if (changed) {
                return true;
            }
        }
        return false;
    }

    private boolean reads(ObjectName object, ObjectName sought, Set<ObjectName> seen) {
        return binder.catalog().dependencies(object).stream()
                .anyMatch(each -> each.equals(sought) || (seen.add(each) && reads(each, sought, seen)));
    }

    /** A view's model has the default settings, so it is written out where others may change its rows. */
    private boolean dependsOn(Session session, Definition.Module view, Set<ObjectName> seen) {
        if (session.dateOrder() != Session.DEFAULT.dateOrder()
                || !session.culture().equals(Session.DEFAULT.culture())) {
            return true;
        }
        return session.dateFirst() != Session.DEFAULT.dateFirst()
                && (WEEKS.matcher(view.span().text()).find()
                        || binder.catalog().dependencies(view.name()).stream()
                                .filter(seen::add)
                                .anyMatch(name ->
                                        binder.catalog().find(name).orElse(null) instanceof Definition.Module inner
                                                && dependsOn(session, inner, seen)));
    }
}
