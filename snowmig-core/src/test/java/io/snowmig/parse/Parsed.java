package io.snowmig.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Dialect;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Reread;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.TypeName;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Parses test input, and spells trees briefly enough to compare as text. */
final class Parsed {
    private Parsed() {}

    static Batch batch(String sql) {
        return Parser.batch(new SourceFile("test.sql", sql), 0, sql.length(), true);
    }

    static List<Statement> statements(String sql) {
        Batch batch = batch(sql);
        assertThat(batch.errors()).isEmpty();
        return batch.statements();
    }

    static Statement statement(String sql) {
        List<Statement> statements = statements(sql);
        assertThat(statements).hasSize(1);
        return statements.get(0);
    }

    static Expr expression(String sql) {
        return Parser.expression(sql, Dialect.TSQL);
    }

    static Query query(String sql) {
        return Parser.query(sql, Dialect.TSQL);
    }

    static Select select(String sql) {
        return (Select) query(sql).body();
    }

    /** One test for each line of {@code input ==> expected}. */
    static Stream<DynamicTest> cases(String lines, BiConsumer<String, String> check) {
        return lines.lines().map(line -> {
            int arrow = line.indexOf(" ==> ");
            String input = line.substring(0, arrow);
            return DynamicTest.dynamicTest(input, () -> check.accept(input, line.substring(arrow + " ==> ".length())));
        });
    }

    static Stream<DynamicTest> shapes(Function<String, Object> parser, String lines) {
        return cases(
                lines,
                (input, expected) -> assertThat(shape(parser.apply(input))).isEqualTo(expected));
    }

    /** Checks that each input gives the same tree as a plainer spelling of it. */
    static Stream<DynamicTest> equivalents(Function<String, Object> parser, String lines) {
        return cases(lines, (input, plain) -> assertThat(parser.apply(input)).isEqualTo(parser.apply(plain)));
    }

    /** A record as {@code Kind(values)}, without what is null, false or empty; a true flag appears by its name. */
    static String shape(Object node) {
        if (node instanceof List<?> list) {
            return list.stream().map(Parsed::shape).collect(Collectors.joining(" ", "[", "]"));
        }
        if (node instanceof Expr expr) {
            return shape(expr.form());
        }
        if (node instanceof Form.Name name) {
            return String.join(".", name.parts());
        }
        if (node instanceof Form.Literal literal) {
            return literal.value() instanceof String text ? "'" + text + "'" : shape(literal.value());
        }
        if (node instanceof Form.Variable variable) {
            return variable.name();
        }
        if (node instanceof Reread<?> part) {
            // What is read again must be what was read first.
            assertThat(part.released().get()).isEqualTo(part.get());
            return shape(part.get());
        }
        if (node instanceof Alias alias) {
            return "as " + alias.name();
        }
        if (node instanceof TypeName type) {
            return String.join(".", type.name()) + (type.arguments().isEmpty() ? "" : shape(type.arguments()));
        }
        if (node instanceof Record record) {
            List<String> parts = parts(record);
            boolean wraps = parts.size() == 1 && (node instanceof Query || node instanceof Select.Item);
            return wraps ? parts.get(0) : record.getClass().getSimpleName() + "(" + String.join(" ", parts) + ")";
        }
        return String.valueOf(node);
    }

    private static List<String> parts(Record record) {
        List<String> parts = new ArrayList<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value = valueOf(component, record);
            if (Boolean.TRUE.equals(value)) {
                parts.add(component.getName());
            } else if (Boolean.FALSE.equals(value) && component.getType() == Boolean.class) {
                parts.add("not " + component.getName());
            } else if (value != null
                    && !(value instanceof Span || value instanceof Boolean || value instanceof Finding)
                    && !List.of().equals(value)
                    && value != OrderItem.Nulls.UNSTATED) {
                parts.add(shape(value));
            }
        }
        return parts;
    }

    static Object valueOf(RecordComponent component, Record record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
