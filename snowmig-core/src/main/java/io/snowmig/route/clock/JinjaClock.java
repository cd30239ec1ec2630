package io.snowmig.route.clock;

import io.snowmig.dbt.Manifest;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.jinja.Template;
import io.snowmig.jinja.Term;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the Jinja that takes the time, or the id of dbt's run, and so can write it into SQL. */
public final class JinjaClock {
    private static final Pattern READS = Pattern.compile("now|utcnow|today");

    /** What these are given reaches no row. */
    private static final Pattern ASIDE =
            Pattern.compile("(\\w+\\.)?(log|log_info|print|config|warn|raise_compiler_error)");

    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Map<String, List<Manifest.Macro>> macros;
    private final Map<String, Uses> read = new HashMap<>();

    private record Uses(Set<String> calls, List<Term> clocks) {}

    /** @param adapters those whose macros dbt would choose */
    public JinjaClock(Manifest manifest, List<String> adapters) {
        String chosen = "^(default|" + String.join("|", adapters) + ")__";
        macros = manifest.macros().values().stream()
                .filter(macro -> !macro.isBuiltIn()
                        && adapters.stream()
                                .noneMatch(adapter -> macro.packageName().equals("dbt_" + adapter)))
                .collect(Collectors.groupingBy(macro -> macro.name().replaceFirst(chosen, "")));
    }

    /** Whether a text holds what such Jinja usually writes: the date of a run that began within a day, or a run's id. */
    public static boolean isStamp(String text) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        return UUID.matcher(text).find()
                || today.minusDays(1)
                        .datesUntil(today.plusDays(2))
                        .flatMap(day -> Stream.of(day.toString(), day.format(DateTimeFormatter.BASIC_ISO_DATE)))
                        .anyMatch(text::contains);
    }

    /** Whether the text does, or a macro that it calls. */
    public boolean isRead(String jinja) {
        Set<String> seen = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(jinja));
        while (!open.isEmpty()) {
            Uses uses = read.computeIfAbsent(open.remove(), JinjaClock::uses);
            if (!uses.clocks().isEmpty()) {
                return true;
            }
            uses.calls().stream()
                    .filter(seen::add)
                    .flatMap(name -> macros.getOrDefault(name, List.of()).stream())
                    .forEach(macro -> open.add(macro.macroSql()));
        }
        return false;
    }

    private static Uses uses(String jinja) {
        Uses uses = new Uses(new HashSet<>(), new ArrayList<>());
        try {
            Template.walk(
                    Template.parse(new SourceFile("", jinja)).nodes(),
                    node -> node.terms().forEach(term -> visit(term, uses)));
        } catch (Refusal unreadable) {
            // The isolation check has reported it.
            return uses;
        }
        return uses;
    }

    private static void visit(Term term, Uses uses) {
        if (term instanceof Term.Call call) {
            if (ASIDE.matcher(call.name()).matches()) {
                return;
            }
            uses.calls().add(call.name().replaceFirst(".*\\.", ""));
        }
        // A package's now() is a macro, and writes SQL that reads the clock.
        boolean reads = term instanceof Term.Name name
                ? name.name().matches("run_started_at|invocation_id")
                : term instanceof Term.Attribute method
                        && READS.matcher(method.name()).matches()
                        && method.owner().dottedName().matches("(.*\\.)?(datetime|date|dt)");
        if (reads) {
            uses.clocks().add(term);
        }
        term.parts().forEach(part -> visit(part, uses));
    }
}
