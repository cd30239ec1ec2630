package io.snowmig.parity;

import static java.util.stream.Collectors.joining;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.live.ServerRelation;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Listing;
import io.snowmig.result.ModelColumn;
import io.snowmig.result.Output;
import io.snowmig.warehouse.RelationName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives every object of a run that yields rows its verdict. */
public final class Parity {
    private final Conversion conversion;
    private final Map<String, RelationName> built;
    private final SourceSides sides;
    private final Lineage lineage;
    private final Sources sources;
    private final Map<String, Plan> plans = new HashMap<>();

    /** What is to be done for an object: either it has a verdict already, or its outputs are compared. */
    private record Plan(ConvertedObject object, @Nullable String obstacle, List<Comparison> comparisons) {}

    /** @param built the relation of each model that was built, by the model's name */
    public Parity(Conversion conversion, Map<String, RelationName> built, SourceSides sides) {
        this.conversion = conversion;
        this.built = built;
        this.sides = sides;
        this.lineage = new Lineage(conversion);
        this.sources = new Sources(conversion, sides, lineage);
    }

    /**
     * @param settled earlier passes that still hold, by object; those objects are not compared again
     * @param listings the definitions, in which the cause of a failure is looked for
     */
    public ParityResult check(
            ParityEngine engine, Map<String, Verdict> settled, Waivers waivers, List<Listing> listings, Log log) {
        List<ConvertedObject> objects = conversion.objects().stream()
                .filter(ConvertedObject::yieldsRows)
                .toList();
        Iterator<Verdict> compared = engine.compare(objects.stream()
                        .filter(object -> !settled.containsKey(object.name()))
                        .flatMap(object -> plan(object).comparisons().stream())
                        .toList())
                .iterator();
        List<Verdict> found = new ArrayList<>();
        for (ConvertedObject object : objects) {
            found.add(
                    settled.containsKey(object.name())
                            ? settled.get(object.name())
                            : verdict(
                                    plan(object),
                                    plan(object).comparisons().stream()
                                            .map(each -> compared.next())
                                            .toList()));
        }
        boolean allEmpty = found.stream().noneMatch(Verdict::hasRows);
        Causes causes = new Causes(lineage, sides.remote(), sides.extracts(), listings, found);
        List<Verdict> verdicts = new ArrayList<>();
        for (int i = 0; i < objects.size(); i++) {
            Verdict verdict = causes.explain(objects.get(i), found.get(i));
            if (allEmpty && verdict.status() == Status.PASS) {
                verdict = verdict.notVerified("Every object that was compared is empty, so nothing is proved. "
                        + "Give the source's rows as extracts, in snowmig.extracts, or a server in snowmig.sourceUrl.");
            }
            verdicts.add(applyWaiver(verdict, waivers));
        }
        warnOfStrayWaivers(conversion, waivers, log);
        ParityResult result = new ParityResult(ParityResult.FORMAT_VERSION, List.copyOf(verdicts));
        return engine.showsValues() ? result : result.withoutValues();
    }

    private Plan plan(ConvertedObject object) {
        Plan plan = plans.get(object.name());
        if (plan == null) {
            // Holds the place while the tables upstream are planned, in case one of them reads this.
            plans.put(object.name(), new Plan(object, null, List.of()));
            plan = newPlan(object);
            plans.put(object.name(), plan);
        }
        return plan;
    }

    private Plan newPlan(ConvertedObject object) {
        Optional<String> obstacle = obstacle(object).or(() -> sources.landingProblem(object));
        if (obstacle.isPresent()) {
            return new Plan(object, obstacle.get(), List.of());
        }
        List<Comparison> comparisons = new ArrayList<>();
        for (Output output : object.outputs()) {
            RelationName target = built.get(output.model());
            if (target == null) {
                return new Plan(
                        object, "The model " + output.model() + " was not built. Run deploy-isolated.", List.of());
            }
            Comparison plain = sources.comparison(object, comparisons.size(), target);
            comparisons.add(new Comparison(
                    plain.output(),
                    target,
                    plain.source(),
                    keyOwners(object, output),
                    object.kind() == ObjectKind.TABLE));
        }
        return new Plan(object, null, comparisons);
    }

    private List<Comparison> keyOwners(ConvertedObject object, Output output) {
        if (output.columns().stream()
                .noneMatch(column -> column.caveats().contains(ModelColumn.Caveat.ARBITRARY_KEY))) {
            return List.of();
        }
        return lineage.upstream(object.name()).stream()
                .filter(table -> table.outputs().stream().anyMatch(each -> each.surrogate() != null))
                .flatMap(table -> plan(table).comparisons().stream())
                .toList();
    }

    private static Optional<String> obstacle(ConvertedObject object) {
        if (object.status() == ConvertedObject.Status.REFUSED) {
            return Optional.of(
                    object.findings().stream().findFirst().map(Parity::refusal).orElse("It was refused."));
        }
        if (object.unverifiable() == null && object.outputs().isEmpty()) {
            return Optional.of("No model gives its rows. Supply one, or waive it.");
        }
        return Optional.ofNullable(object.unverifiable());
    }

    private static String refusal(Finding finding) {
        String message = finding.message().endsWith(".") ? finding.message() : finding.message() + ".";
        return "It was refused (" + finding.code() + ", " + finding.file() + ":" + finding.line() + "): " + message
                + " " + finding.advice();
    }

    private Verdict verdict(Plan plan, List<Verdict> parts) {
        ConvertedObject object = plan.object();
        if (plan.obstacle() != null) {
            return Verdict.unread(object.name(), Status.NOT_VERIFIED, plan.obstacle());
        }
        Verdict verdict = combine(object.name(), parts);
        for (int i = 0; i < parts.size(); i++) {
            SourceRows source = plan.comparisons().get(i).source();
            if (source instanceof SourceRows.Replicated replica) {
                if (verdict.sourceRows() != null) {
                    verdict = verdict.withNote(
                            "It was compared with its replica " + replica.relation() + ", not with SQL Server.");
                } else if (String.valueOf(verdict.reason()).contains("does not exist")) {
                    verdict = verdict.withNote(
                            "If it has no replica, give its rows in snowmig.extracts, or a server in snowmig.sourceUrl.");
                }
            } else if (source instanceof SourceRows.Found found
                    && found.rows() instanceof ServerRelation served
                    && served.isFiltered()) {
                verdict = verdict.withNote(
                        "Row-level security filters it, so only the rows that the login sees were compared.");
            }
            List<ModelColumn> skipped = new ArrayList<>(object.outputs().get(i).columns());
            skipped.removeAll(plan.comparisons().get(i).output().columns());
            if (!skipped.isEmpty() && verdict.status() == Status.PASS) {
                verdict = verdict.withNote("Computed columns were not compared, as the source's rows lack them: "
                        + skipped.stream().map(ModelColumn::source).collect(joining(", ")) + ".");
            }
        }
        Optional<String> doubt =
                verdict.status() == Status.PASS ? sources.unreadFile(object, verdict.hasRows()) : Optional.empty();
        if (doubt.isPresent()) {
            return verdict.notVerified(doubt.get());
        }
        if (verdict.sourceRows() != null && sources.startsFromItsAnswer(object)) {
            verdict = verdict.withNote(
                    "It did not start from a baseline, so its loads ran once more on the source's present rows. "
                            + "To check what they change, give the rows from before the load in snowmig.baseline, and deploy without snowmig.nextLoad.");
        }
        boolean readsClock = object.findings().stream().anyMatch(finding -> finding.code() == Code.CLOCK_DEPENDENT);
        return readsClock && verdict.status() == Status.FAIL
                ? verdict.withNote("It reads the clock. " + Code.CLOCK_DEPENDENT.advice())
                : verdict;
    }

    /** A procedure with several result sets is as good as the worst of them. */
    private static Verdict combine(String name, List<Verdict> parts) {
        Function<Verdict, String> prefix = part -> parts.size() > 1 ? part.name() + ": " : "";
        String reason = parts.stream()
                .filter(part -> part.reason() != null)
                .map(part -> prefix.apply(part) + part.reason())
                .collect(joining(" "));
        return new Verdict(
                name,
                parts.stream()
                        .map(Verdict::status)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                reason.isEmpty() ? null : reason,
                total(parts, Verdict::sourceRows),
                total(parts, Verdict::targetRows),
                parts.stream().flatMap(part -> part.differences().stream()).toList(),
                parts.stream()
                        .flatMap(part -> part.notes().stream().map(note -> prefix.apply(part) + note))
                        .toList(),
                null,
                parts.stream().flatMap(part -> part.columns().stream()).toList());
    }

    private static @Nullable Long total(List<Verdict> parts, Function<Verdict, @Nullable Long> count) {
        return parts.stream()
                .map(count)
                .filter(Objects::nonNull)
                .reduce(Long::sum)
                .orElse(null);
    }

    static Verdict applyWaiver(Verdict verdict, Waivers waivers) {
        return waivers.reasonFor(verdict.name())
                .map(reason -> switch (verdict.status()) {
                    case PASS -> verdict.withNote("Its waiver is no longer needed.");
                    case NOT_VERIFIED -> verdict.waived(reason);
                    case FAIL -> verdict.withNote("Its waiver does not apply: rows that differ cannot be waived.");
                })
                .orElse(verdict);
    }

    static void warnOfStrayWaivers(Conversion conversion, Waivers waivers, Log log) {
        Set<String> stray = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        stray.addAll(waivers.names());
        conversion.objects().forEach(object -> stray.remove(object.name()));
        stray.forEach(name -> log.warn("The waiver of " + name + " names no object in scope."));
    }
}
