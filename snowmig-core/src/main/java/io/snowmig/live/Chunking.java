package io.snowmig.live;

import static java.util.stream.Collectors.joining;

import io.snowmig.result.ModelColumn;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.value.ValueText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a table into chunks: conditions that every row meets exactly one of.
 *
 * @param types that the server gives the columns
 */
record Chunking(ServerRelation table, List<ModelColumn> columns, List<SqlType> types) {
    private static final Set<TypeKind> MOMENTS_AND_GUIDS =
            Set.of(TypeKind.DATE, TypeKind.DATETIME, TypeKind.DATETIME2, TypeKind.UNIQUEIDENTIFIER);

    /** Each chunk of a checksum scans the whole table, so there are few. Primes, as its low bits are poor. */
    private static final List<Integer> CHECKSUM_CHUNKS = List.of(2, 3, 5, 7, 11, 13, 17);

    private static final int MOST_SUMMED_COLUMNS = 32;

    /** A literal of these is the same in every code page. */
    private static final Pattern ASCII = Pattern.compile("[ -~]*");

    private static final Pattern PRINTABLE = Pattern.compile("[^\\p{C}\\x{FFFD}]*");

    /** By ranges of the key's first column, which an index serves. Failing that, by a checksum of the row. */
    List<String> conditions(List<String> key, long rows, long rowsEach) {
        long wanted = (rows + rowsEach - 1) / rowsEach;
        int position = key.isEmpty()
                ? -1
                : columns.stream().map(ModelColumn::source).toList().indexOf(key.get(0));
        List<String> bounds =
                position >= 0 && hasLiterals(types.get(position)) ? bounds(position, rowsEach) : List.of();
        return bounds.size() >= Math.min(wanted - 1, 2) ? ranges(name(position), bounds) : byChecksum(wanted);
    }

    private static boolean hasLiterals(SqlType type) {
        return type.kind().isExact() || MOMENTS_AND_GUIDS.contains(type.kind()) || isShortText(type);
    }

    private static boolean isShortText(SqlType type) {
        return type.kind().isText() && !type.isMax();
    }

    /** In the server's order, which for text is that of the column's collation, as its comparisons are. */
    private List<String> bounds(int position, long rowsEach) {
        String column = name(position);
        SqlType type = types.get(position);
        ServerColumns reader = new ServerColumns(List.of(type));
        List<String> bounds = new ArrayList<>();
        table.sessions()
                .run(
                        table.subject(),
                        queries -> queries.forEachRow(
                                "select distinct bound from (select " + column
                                        + " as bound, row_number() over (order by "
                                        + column + ") as place from " + table.sql() + " where " + column
                                        + " is not null) as numbered where place % " + rowsEach + " = 0 order by bound",
                                row -> literal(
                                                reader.read(row, columns.subList(position, position + 1))
                                                        .get(0),
                                                type)
                                        .ifPresent(bounds::add)));
        return bounds;
    }

    /** Empty for a text that might not come back as it is. A bound that is left out only joins two chunks. */
    private static Optional<String> literal(@Nullable Object value, SqlType type) {
        String text = ValueText.of(Objects.requireNonNull(value), type);
        if (type.kind().isText()) {
            // Beside a Unicode literal, a varchar would be ordered by other rules, and without its index.
            return Optional.of(text)
                    .filter((type.kind().isUnicode() ? PRINTABLE : ASCII).asMatchPredicate())
                    .map(bound -> Tsql.text(bound).substring(type.kind().isUnicode() ? 0 : 1));
        }
        // With a T, no language setting changes the order of a date's parts.
        return Optional.of(
                type.kind().isExact() ? text : "cast(" + Tsql.text(text.replace(' ', 'T')) + " as " + type + ")");
    }

    private static List<String> ranges(String column, List<String> bounds) {
        List<String> conditions = new ArrayList<>();
        for (int i = 0; i < bounds.size(); i++) {
            String upTo = column + " <= " + bounds.get(i);
            conditions.add(
                    i == 0 ? upTo + " or " + column + " is null" : column + " > " + bounds.get(i - 1) + " and " + upTo);
        }
        conditions.add(column + " > " + bounds.get(bounds.size() - 1));
        return conditions;
    }

    private List<String> byChecksum(long wanted) {
        String summed = IntStream.range(0, columns.size())
                .filter(this::isSummed)
                .limit(MOST_SUMMED_COLUMNS)
                .mapToObj(this::name)
                .collect(joining(", "));
        int chunks = CHECKSUM_CHUNKS.stream()
                .filter(prime -> prime >= wanted)
                .findFirst()
                .orElse(Collections.max(CHECKSUM_CHUNKS));
        return summed.isEmpty()
                ? List.of("")
                : IntStream.range(0, chunks)
                        .mapToObj(i -> "abs(checksum(" + summed + ") % " + chunks + ") = " + i)
                        .toList();
    }

    /** CHECKSUM takes no text, image or XML. What is landed as a sql_variant may be computed anew at each reading. */
    private boolean isSummed(int position) {
        TypeKind kind = types.get(position).kind();
        return columns.get(position).type().kind() != TypeKind.SQL_VARIANT
                && !kind.isOpaque()
                && !Set.of(TypeKind.TEXT, TypeKind.NTEXT, TypeKind.IMAGE, TypeKind.UNKNOWN)
                        .contains(kind);
    }

    private String name(int position) {
        return Tsql.name(columns.get(position).source());
    }
}
