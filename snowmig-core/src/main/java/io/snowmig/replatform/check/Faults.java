package io.snowmig.replatform.check;

import io.snowmig.diagnostic.Span;
import io.snowmig.script.Flaw;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/** Collects what the checks find. */
final class Faults {
    private static final int ID_DIGITS = 8;

    private final List<Fault> found = new ArrayList<>();
    private final Map<String, Integer> seen = new HashMap<>();

    /** A fault whose place and kind are known, and whose words follow. */
    final class Draft {
        private final Category category;
        private final Severity severity;
        private final String file;
        private final int line;
        private final String subject;

        private Draft(Category category, Severity severity, String file, int line, String subject) {
            this.category = category;
            this.severity = severity;
            this.file = file;
            this.line = line;
            this.subject = subject;
        }

        void say(String message, String suggestion) {
            say(message, suggestion, Cure.BY_HAND);
        }

        void say(String message, String suggestion, Cure cure) {
            String identity = category + "\n" + file + "\n" + subject;
            String digest = DigestUtils.sha256Hex(identity + "\n" + seen.merge(identity, 1, Integer::sum));
            String advice = cure.lacking().isEmpty()
                    ? suggestion
                    : suggestion + " To have it checked and fixed, give " + cure.lackingProperties() + ".";
            String id = category + "-" + digest.substring(0, ID_DIGITS);
            found.add(new Fault(
                    new Issue(
                            id,
                            category,
                            severity,
                            file,
                            line,
                            message,
                            advice,
                            !cure.edits().isEmpty()),
                    cure));
        }
    }

    /** @param subject what tells this fault from others of its kind in the file, and survives their repair */
    Draft at(Category category, Severity severity, Span span, String subject) {
        return new Draft(category, severity, span.file().path(), span.line(), subject);
    }

    Draft at(Category category, Severity severity, String file, int line, String subject) {
        return new Draft(category, severity, file, line, subject);
    }

    void invalid(String file, Flaw flaw) {
        String message = flaw.message().endsWith(".") ? flaw.message() : flaw.message() + ".";
        at(Category.INVALID_FILE, Severity.ERROR, file, flaw.line(), "")
                .say("The file does not parse. " + message, "Correct it.");
    }

    List<Fault> inOrder() {
        Comparator<Issue> byPlace = Comparator.comparing(Issue::file)
                .thenComparingInt(Issue::line)
                .thenComparing(Issue::category)
                .thenComparing(Issue::id);
        return found.stream()
                .sorted(Comparator.comparing(Fault::issue, byPlace))
                .toList();
    }
}
