package io.snowmig.isolation;

import io.snowmig.text.Resources;
import java.util.List;
import java.util.stream.Stream;

/**
 * The content of isolation.json.
 *
 * @param checked the number of models, tests, seeds and snapshots examined
 * @param trusted the hooks and macros that were let through by name
 */
public record Isolation(
        int formatVersion,
        Status status,
        String prefix,
        int checked,
        List<Violation> violations,
        Way way,
        List<String> trusted) {
    public enum Status {
        PASS,
        FAIL
    }

    /** How the run's prefix gets into the names of dbt's schemas. */
    public enum Way {
        TARGET_SCHEMA("the target's schema, env_var('DBT_SCHEMA')"),
        MACRO_VARIABLE("generate_schema_name, which reads var('target_schema')"),
        NONE("nothing");

        private final String words;

        Way(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /**
     * One way out.
     *
     * @param node dbt's unique id of the node or macro
     * @param message what is wrong, and its cure
     */
    public record Violation(String node, String file, String message) {}

    static Isolation of(String prefix, int checked, List<Violation> violations, Way way, List<String> trusted) {
        return new Isolation(
                1, violations.isEmpty() ? Status.PASS : Status.FAIL, prefix, checked, violations, way, trusted);
    }

    public Isolation and(List<Violation> more) {
        return of(
                prefix,
                checked,
                Stream.concat(violations.stream(), more.stream()).toList(),
                way,
                trusted);
    }

    /** The lines that would bring the prefix in, if nothing does. */
    public String remedy() {
        return way == Way.NONE
                ? "\n" + Resources.read(Isolation.class, "remedy.txt").stripTrailing()
                : "";
    }
}
