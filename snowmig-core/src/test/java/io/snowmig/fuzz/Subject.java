package io.snowmig.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What reads users' text. It may refuse any text, and must do nothing worse. */
enum Subject {
    TSQL {
        @Override
        List<String> seeds() throws IOException {
            return Seeds.cut(Seeds.files("fixtures", ".sql"), "(?m)^-- case:.*").stream()
                    .map(text -> text.replaceAll("(?m)^--.*\\R", "").strip())
                    .map(text -> text.contains("CREATE ") ? text : "CREATE VIEW v AS " + text)
                    .toList();
        }

        @Override
        void read(String text, Path scratch) {
            Estates.convert(text);
        }
    },
    DUMP {
        @Override
        List<String> seeds() throws IOException {
            return Seeds.cut(Seeds.files("fuzz", "dumps.sql"), "\\R\\R");
        }

        @Override
        void read(String text, Path scratch) {
            Estates.readRows(text, scratch);
        }
    },
    DIALECT {
        @Override
        List<String> seeds() throws IOException {
            return Seeds.cut(Seeds.files("dialects", "cases.txt"), "(?m)\\R(==.*|#.*|\\S* )").stream()
                    .map(text -> text.matches("(?s)(select|with) .*") ? text : "select " + text + " as x from t")
                    .toList();
        }

        @Override
        void read(String text, Path scratch) {
            Translations.query(text);
        }
    },
    JINJA {
        @Override
        List<String> seeds() throws IOException {
            return Seeds.all(
                    Seeds.cut(Seeds.files("dialects", "templates.txt"), "(?m)^(===.*|---)\\R"),
                    Seeds.files("routes", ".sql"),
                    Seeds.files("escapes", ".sql"));
        }

        @Override
        void read(String text, Path scratch) {
            Translations.template(text);
        }
    },
    YAML {
        @Override
        List<String> seeds() throws IOException {
            return Seeds.all(Seeds.files("", ".yml"), Seeds.cut(Seeds.files("fuzz", "styles.txt"), "\\R\\R"));
        }

        @Override
        void read(String text, Path scratch) {
            Documents.editYaml(text);
        }
    },
    EXTRACT {
        @Override
        List<String> seeds() throws IOException {
            return Seeds.cut(Seeds.files("fuzz", "extracts.txt"), "(?m)^===\\R");
        }

        @Override
        void read(String text, Path scratch) throws IOException {
            Documents.readExtract(text, scratch);
        }
    },
    PLANNER {
        @Override
        List<String> seeds() throws IOException {
            return Seeds.all(
                    Seeds.cut(Seeds.files("io/snowmig/planner", ".sql"), "(?m)\\R(?=CREATE|ALTER|GRANT|DROP)"),
                    Seeds.cut(Seeds.files("fuzz", "snowflake.sql"), "\\R\\R"));
        }

        @Override
        void read(String text, Path scratch) {
            Folders.plan(text);
        }
    },
    REPLATFORM {
        @Override
        List<String> seeds() throws IOException {
            return Folders.packageSeeds();
        }

        @Override
        void read(String text, Path scratch) {
            Folders.repair(text);
        }
    };

    abstract List<String> seeds() throws IOException;

    abstract void read(String text, Path scratch) throws IOException;

    /** A fault that the product has caught. The fuzzer tells faults apart by their stacks, so this has one of its own. */
    static AssertionError caught(String description) {
        AssertionError fault = new AssertionError(description);
        Matcher frame = Pattern.compile("io\\.snowmig\\.[\\w.$]+\\(.*?\\)").matcher(description);
        String place = frame.find() ? frame.group() : description;
        fault.setStackTrace(new StackTraceElement[] {new StackTraceElement(place, "", null, 0)});
        return fault;
    }
}
