package io.snowmig.replatform.script;

import io.snowmig.diagnostic.Span;
import io.snowmig.script.Splitter;
import io.snowmig.script.Tokenizer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One statement of a script.
 *
 * @param from its first token, which may be a marker
 * @param to the token after its last, which is its semicolon if it has one
 * @param compound whether a client that splits at semicolons would cut it apart
 * @param created empty unless it is a CREATE of a known kind
 */
public record Command(SqlText sql, int from, int to, boolean compound, Optional<Created> created) {
    private static final Set<String> KINDS = Set.of(
            "TASK",
            "PROCEDURE",
            "FUNCTION",
            "TABLE",
            "VIEW",
            "STAGE",
            "FORMAT",
            "SEQUENCE",
            "STREAM",
            "PIPE",
            "SCHEMA",
            "DATABASE");
    private static final int MOST_MODIFIERS = 6;

    /**
     * @param kind the keyword before the name, so FORMAT for a file format
     * @param modifiers the token after {@code CREATE OR REPLACE}, where TRANSIENT or the kind stands
     * @param kindAt the token of the kind
     */
    public record Created(String kind, Name name, int modifiers, int kindAt) {}

    static Command of(SqlText sql, Splitter.Piece piece) {
        return new Command(
                sql, piece.from(), piece.to(), piece.compound(), created(sql, skipMarkers(sql, piece.from())));
    }

    static int skipMarkers(SqlText sql, int from) {
        int at = from;
        while (sql.is(at, Tokenizer.MARKER)) {
            at++;
        }
        return at;
    }

    private static Optional<Created> created(SqlText sql, int start) {
        if (!sql.is(start, "CREATE")) {
            return Optional.empty();
        }
        int modifiers = sql.is(start + 1, "OR") ? start + 3 : start + 1;
        int kindAt = sql.find(modifiers, modifiers + MOST_MODIFIERS, KINDS);
        return sql.name(sql.reads(kindAt + 1, "IF", "NOT", "EXISTS") ? kindAt + 4 : kindAt + 1)
                .filter(name -> sql.isAny(kindAt, KINDS))
                .map(name -> new Created(sql.at(kindAt).key(), name, modifiers, kindAt));
    }

    public boolean creates(String kind) {
        return created.filter(object -> object.kind().equals(kind)).isPresent();
    }

    public boolean startsWith(String... keys) {
        return sql.reads(skipMarkers(sql, from), keys);
    }

    public Span span() {
        return sql.span(from, to);
    }

    public String path() {
        return sql.file().path();
    }

    public List<Name> names() {
        return sql.names(from, to);
    }

    public List<Execution> executions() {
        return Execution.within(sql, from, to);
    }

    /** The procedures that it calls. */
    public List<Name> calls() {
        return IntStream.range(from, to)
                .filter(at -> sql.is(at, "CALL"))
                .mapToObj(at -> sql.name(at + 1))
                .flatMap(Optional::stream)
                .toList();
    }
}
