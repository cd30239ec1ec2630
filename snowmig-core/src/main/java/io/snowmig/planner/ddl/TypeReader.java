package io.snowmig.planner.ddl;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.lex.TokenKind;
import io.snowmig.planner.estate.DataType;
import io.snowmig.planner.estate.DataType.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads a Snowflake type. Timestamps get their one name each; other synonyms are kept. */
public final class TypeReader {
    private static final int DEEPEST = 100;
    private static final Map<String, String> TIMESTAMPS = Map.of(
            "DATETIME", "TIMESTAMP_NTZ",
            "TIMESTAMPNTZ", "TIMESTAMP_NTZ",
            "TIMESTAMPLTZ", "TIMESTAMP_LTZ",
            "TIMESTAMPTZ", "TIMESTAMP_TZ");

    private TypeReader() {}

    /** @throws Refusal if the text is no type */
    public static DataType parse(String type) {
        return read(Command.of("", type), "TIMESTAMP_NTZ");
    }

    /** @param timestamp what the session takes a bare TIMESTAMP for */
    static DataType read(Command in, String timestamp) {
        return read(in, timestamp, 0);
    }

    private static DataType read(Command in, String timestamp, int depth) {
        if (depth > DEEPEST) {
            throw in.error("The type is nested more than " + DEEPEST + " levels deep.");
        }
        if (in.peek(0).kind() != TokenKind.WORD) {
            throw in.expected("a type");
        }
        String name = in.identifier();
        if (in.accept("VARYING")) {
            name = "VARCHAR";
        }
        in.accept("PRECISION");
        List<String> sizes = new ArrayList<>();
        List<Member> members = new ArrayList<>();
        if (in.accept("(")) {
            while (!in.accept(")")) {
                if (in.peek(0).kind() == TokenKind.INTEGER) {
                    sizes.add(in.next().text());
                } else {
                    // The fields of an object keep their letter case.
                    members.add(
                            new Member(name.equals("OBJECT") ? in.next().text() : "", read(in, timestamp, depth + 1)));
                    in.accept("NOT", "NULL");
                }
                if (!in.at(")")) {
                    in.expect(",");
                }
            }
        }
        if (name.equals("TIMESTAMP")) {
            name = zone(in, timestamp);
        }
        return new DataType(TIMESTAMPS.getOrDefault(name, name), List.copyOf(sizes), List.copyOf(members));
    }

    private static String zone(Command in, String unstated) {
        if (in.accept("WITH", "LOCAL", "TIME", "ZONE")) {
            return "TIMESTAMP_LTZ";
        }
        if (in.accept("WITH", "TIME", "ZONE")) {
            return "TIMESTAMP_TZ";
        }
        return in.accept("WITHOUT", "TIME", "ZONE") ? "TIMESTAMP_NTZ" : unstated;
    }
}
