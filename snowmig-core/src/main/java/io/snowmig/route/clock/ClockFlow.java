package io.snowmig.route.clock;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.lex.Dialect;
import io.snowmig.parse.Parser;
import io.snowmig.tree.Body;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows the clock through one query, from what reads it to the rows and columns of the result. In doubt, all depends. */
public final class ClockFlow {
    private static final String CHANCE = "rand|randn|random|shuffle|newid|uuid";
    private static final String CLOCK = "current_(timestamp|date|time)|localtime(stamp)?|sysdate|systimestamp|getdate"
            + "|getutcdate|sys(utc)?datetime(offset)?|now|curdate";
    private static final Pattern SAMPLE =
            Pattern.compile("(?i)\\b(table)?sample\\s*+((bernoulli|row|system|block)\\s*+)?\\(");

    /** The column of a snapshot whose being NULL tells the present rows, at any time. */
    private static final String VALID_TO = "dbt_valid_to";

    private final Dialect dialect;
    private final Pattern always;
    private final Pattern withoutArguments;
    private final Pattern mention;

    /** @param held whether the clock is held still, so that only chance is left */
    public ClockFlow(Dialect dialect, boolean held) {
        this.dialect = dialect;
        always = Pattern.compile("(?i)" + CHANCE + (held ? "" : "|" + CLOCK));
        withoutArguments = Pattern.compile("(?i)uuid_string" + (held ? "" : "|unix_timestamp"));
        mention = Pattern.compile("(?i)\\b(?=current_|localtime|\\w++\\s*+\\()(" + always + ")\\b|\\b("
                + withoutArguments + ")\\s*+\\(\\s*+\\)");
    }

    /** For any SQL, such as a hook. */
    public boolean isMentioned(String sql) {
        return mention.matcher(SqlCode.of(sql)).find();
    }

    /**
     * @param tables gives what depends in a table, by the parts of its name
     * @param reads whether anything depends in any of the tables
     * @param stamps the texts that Jinja may have taken from the clock
     */
    public Dependence of(
            String sql, Function<List<String>, Dependence> tables, boolean reads, Predicate<String> stamps) {
        if (SAMPLE.matcher(SqlCode.of(sql)).find()) {
            return Dependence.WHOLE;
        }
        if (!reads && !stamps.test(sql) && !isMentioned(sql)) {
            return Dependence.NONE;
        }
        try {
            return new Scope(tables, stamps, Map.of()).query(Parser.query(sql, dialect));
        } catch (Refusal unreadable) {
            return Dependence.WHOLE;
        }
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String last(List<String> parts) {
        return lower(parts.get(parts.size() - 1));
    }

    /** The columns of a list of names are told by place, which is not followed. */
    private static Dependence renamed(Dependence found, List<String> columns) {
        return found.exists() && !columns.isEmpty() ? Dependence.WHOLE : found;
    }

    private final class Scope {
        private final Function<List<String>, Dependence> tables;
        private final Predicate<String> stamps;

        /** By the alias of each relation in sight, its columns that depend. The select list's own have no alias. */
        private final Map<String, Set<String>> visible;

        Scope(Function<List<String>, Dependence> tables, Predicate<String> stamps, Map<String, Set<String>> outer) {
            this.tables = tables;
            this.stamps = stamps;
            this.visible = new HashMap<>(outer);
        }

        Dependence query(Query query) {
            Map<String, Dependence> ctes = new HashMap<>();
            Scope inner = new Scope(
                    name -> name.size() == 1 && ctes.containsKey(last(name))
                            ? ctes.get(last(name))
                            : tables.apply(name),
                    stamps,
                    visible);
            for (Query.Cte cte : query.with()) {
                Dependence found = renamed(inner.query(cte.query()), cte.columns());
                ctes.put(lower(cte.name().name()), found.exists() && cte.recursive() ? Dependence.WHOLE : found);
            }
            Dependence found = inner.body(query.body());
            boolean cut = query.limit() != null || query.offset() != null;
            inner.visible.put("", found.columns());
            return cut && query.orderBy().stream().anyMatch(item -> inner.decides(item.expr(), found))
                    ? Dependence.WHOLE
                    : found;
        }

        private Dependence body(Body body) {
            if (body instanceof Select select) {
                return select(select);
            }
            if (body instanceof Body.Values values) {
                return values.rows().stream().flatMap(List::stream).anyMatch(this::depends)
                        ? Dependence.WHOLE
                        : Dependence.NONE;
            }
            if (body instanceof Body.SetOperation set) {
                List<Dependence> arms =
                        set.arms().stream().map(arm -> query(Query.of(arm))).toList();
                Dependence all = arms.stream().reduce(Dependence.NONE, Dependence::and);
                boolean named = set.operator() == Body.SetOperator.UNION_ALL
                        && arms.get(0).columns().containsAll(all.columns());
                return all.exists() && !named ? Dependence.WHOLE : all;
            }
            return query((Query) body);
        }

        private Dependence select(Select select) {
            Map<String, Set<String>> own = new HashMap<>();
            boolean rows = select.from() != null && decidesRows(select.from(), own);
            Set<String> columns = new TreeSet<>();
            visible.put("", columns);
            for (Select.Item item : select.items()) {
                Form form = item.expr().form();
                if (form instanceof Form.Star star) {
                    columns.addAll(under(star, own));
                } else if (form instanceof Form.Construct changed && isStar(changed)) {
                    Set<String> starred = starred(changed, own);
                    rows |= changed.syntax() != Syntax.EXCLUDE && depends(item.expr());
                    columns.addAll(starred);
                } else if (depends(item.expr())) {
                    String name = item.alias() == null && form instanceof Form.Name plain
                            ? last(plain.parts())
                            : item.alias();
                    rows |= name == null;
                    columns.add(lower(String.valueOf(name)));
                }
            }
            Dependence items = new Dependence(rows, columns);
            boolean chosen = Stream.of(select.where(), select.having(), select.qualify())
                            .filter(Objects::nonNull)
                            .anyMatch(this::depends)
                    || select.groupBy().stream().anyMatch(key -> decides(key, items))
                    || ((select.distinct() || select.top() != null) && items.exists());
            return chosen ? Dependence.WHOLE : items;
        }

        private boolean isStar(Form.Construct construct) {
            return EnumSet.of(Syntax.EXCLUDE, Syntax.REPLACE, Syntax.RENAME).contains(construct.syntax());
        }

        private Set<String> starred(Form form, Map<String, Set<String>> own) {
            if (form instanceof Form.Construct changed) {
                Set<String> columns =
                        new TreeSet<>(starred(changed.operands().get(0).form(), own));
                if (changed.syntax() == Syntax.EXCLUDE) {
                    changed.operands().stream()
                            .skip(1)
                            .forEach(name ->
                                    columns.remove(lower(name.span().text()).replaceAll("[\"`]", "")));
                }
                return columns;
            }
            return form instanceof Form.Star star ? under(star, own) : Set.of();
        }

        private Set<String> under(Form.Star star, Map<String, Set<String>> relations) {
            return star.qualifier().isEmpty()
                    ? relations.values().stream().flatMap(Set::stream).collect(Collectors.toSet())
                    : relations.getOrDefault(last(star.qualifier()), Set.of());
        }

        /** A key of GROUP BY or ORDER BY may be a place in the select list, or ALL. */
        private boolean decides(Expr key, Dependence items) {
            boolean byPlace = key.constant() != null || key.form() instanceof Form.Keyword;
            return byPlace ? items.exists() : depends(key);
        }

        /** Brings a relation's columns into sight. */
        private boolean decidesRows(Relation relation, Map<String, Set<String>> own) {
            if (relation instanceof Relation.Join join) {
                boolean left = decidesRows(join.left(), own);
                boolean right = decidesRows(join.right(), own);
                return left || right || (join.on() != null && depends(join.on()));
            }
            if (relation instanceof Relation.Named named) {
                return show(
                        named.alias() == null
                                ? last(named.name())
                                : named.alias().name(),
                        tables.apply(named.name()),
                        own);
            }
            if (relation instanceof Relation.Derived derived) {
                return show(derived.alias().name(), renamed(query(derived.query()), derived.columns()), own);
            }
            List<Expr> parts = new ArrayList<>();
            List<Relation> inputs = new ArrayList<>();
            Trees.walk(relation, parts::add, inputs::add);
            return parts.stream().anyMatch(this::depends)
                    || inputs.stream()
                            .anyMatch(input -> input instanceof Relation.Named named
                                    && tables.apply(named.name()).exists());
        }

        private boolean show(String alias, Dependence found, Map<String, Set<String>> own) {
            // Subqueries without an alias share the empty one.
            String key = alias.isEmpty() ? " " + own.size() : lower(alias);
            own.put(key, found.columns());
            visible.put(key, found.columns());
            return found.rows();
        }

        private boolean depends(Expr expr) {
            Form form = expr.form();
            if (form instanceof Form.Name name) {
                // Any part may be the column: those before it are its table, and those after it its fields.
                Set<String> qualified =
                        name.parts().size() > 1 ? visible.get(lower(name.parts().get(0))) : null;
                Set<String> columns = qualified == null ? under(new Form.Star(List.of()), visible) : qualified;
                return name.parts().stream().anyMatch(part -> columns.contains(lower(part)));
            }
            if (form instanceof Form.Star star) {
                return !under(star, visible).isEmpty();
            }
            if (form instanceof Form.IsNull test
                    && test.operand().form() instanceof Form.Name name
                    && last(name.parts()).equals(VALID_TO)) {
                return false;
            }
            if (form instanceof Form.Call call
                    && (always.matcher(call.name()).matches()
                            || (call.arguments().isEmpty()
                                    && withoutArguments.matcher(call.name()).matches()))) {
                return true;
            }
            boolean counts = form instanceof Form.Call call && call.name().equals("COUNT");
            Query subquery = Trees.subquery(expr);
            return (expr.constant() != null && stamps.test(expr.span().text()))
                    || (subquery != null && query(subquery).exists())
                    || Trees.children(expr).stream()
                            .anyMatch(part -> !(counts && part.form() instanceof Form.Star) && depends(part));
        }
    }
}
