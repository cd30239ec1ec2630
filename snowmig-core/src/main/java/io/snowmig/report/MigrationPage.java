package io.snowmig.report;

import io.snowmig.deploy.Deployment;
import io.snowmig.diagnostic.Finding;
import io.snowmig.parity.ColumnProfile;
import io.snowmig.parity.ParityResult;
import io.snowmig.parity.Verdict;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.report.Page.Banner;
import io.snowmig.report.Page.Fact;
import io.snowmig.report.Page.Tone;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Details;
import io.snowmig.result.Listing;
import io.snowmig.result.RootCause;
import io.snowmig.result.RuleUse;
import io.snowmig.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page for a conversion into a dbt project, on any route.
 *
 * @param title the route, for people
 * @param project the folder that the models' paths start at
 */
public record MigrationPage(String title, String sourceLanguage, Conversion conversion, Details details, Path project) {
    /** Each object carries its files, and one file of YAML may declare thousands of objects. */
    private static final long MOST_REPEATED_BYTES = 1 << 20;

    /** Before anything has been built. */
    public Page converted() {
        long refused =
                conversion.objects().stream().filter(MigrationPage::isRefused).count();
        int total = conversion.objects().size();
        Banner banner = new Banner(
                refused > 0 ? Tone.DOUBT : Tone.CALM,
                "NOT VERIFIED: " + (total - refused) + " of " + total + " objects converted",
                List.of("Nothing has been built, and no rows have been compared."));
        return page(banner, List.of(), List.of("Run verify-compile, deploy-isolated and parity."), Map.of());
    }

    public Page compared(Deployment deployment, ParityResult parity, List<String> nextSteps) {
        Map<String, Verdict> verdicts = new HashMap<>();
        parity.objects().forEach(verdict -> verdicts.put(verdict.name(), verdict));
        long rows = parity.objects().stream()
                .filter(verdict -> verdict.status() == Status.PASS)
                .mapToLong(verdict -> Objects.requireNonNullElse(verdict.sourceRows(), 0L))
                .sum();
        List<Fact> facts = List.of(
                new Fact("Rows in objects that pass", String.format(Locale.ROOT, "%,d", rows)),
                new Fact("dbt build", (deployment.passed() ? "PASS, " : "FAIL, ") + deployment.models() + " models"),
                new Fact("Target (not production)", deployment.boundary().toString()));
        List<String> steps = Stream.concat(deployment.failures().stream(), nextSteps.stream())
                .toList();
        return page(banner(deployment, parity), facts, steps, verdicts);
    }

    private static Banner banner(Deployment deployment, ParityResult parity) {
        long failed = parity.count(Status.FAIL);
        long waived = parity.objects().stream().filter(Verdict::accepted).count() - parity.count(Status.PASS);
        long open = parity.count(Status.NOT_VERIFIED) - waived;
        String same = parity.count(Status.PASS) + " of " + parity.objects().size() + " objects give the same rows";
        List<String> others = new ArrayList<>();
        others.addAll(deployment.passed() ? List.of() : List.of("dbt build failed"));
        others.addAll(failed == 0 ? List.of() : List.of(failed + " failed"));
        others.addAll(open == 0 ? List.of() : List.of(open + " not verified"));
        others.addAll(waived == 0 ? List.of() : List.of(waived + " waived"));
        String headline = same + (others.isEmpty() ? "" : "; " + String.join(", ", others));
        List<String> lines = deployment.rehearsal()
                ? List.of(
                        "This was a rehearsal on a local emulator. It does not prove that the real warehouse accepts the SQL.")
                : List.of();
        if (failed > 0 || !deployment.passed()) {
            return new Banner(Tone.BAD, "FAIL: " + headline, lines);
        }
        return parity.passed()
                ? new Banner(Tone.GOOD, "PASS: " + headline, lines)
                : new Banner(Tone.DOUBT, "NOT VERIFIED: " + headline, lines);
    }

    private Page page(Banner banner, List<Fact> more, List<String> nextSteps, Map<String, Verdict> verdicts) {
        Map<String, Listing> listings = new HashMap<>();
        details.listings().forEach(listing -> listings.put(listing.name(), listing));
        Map<String, Listing> models = models();
        List<Page.Item> items = conversion.objects().parallelStream()
                .map(object -> item(
                        object, listings.get(object.name()), models, verdicts.get(object.name()), !verdicts.isEmpty()))
                .toList();
        return new Page(
                title,
                sourceLanguage,
                banner,
                Stream.concat(facts().stream(), more.stream()).toList(),
                nextSteps,
                verdicts.isEmpty() ? List.of() : List.of("Source rows", "Target rows"),
                items,
                conversion.rules(),
                details.rootCauses().stream().map(MigrationPage::cause).toList(),
                details.vault(),
                List.of());
    }

    private List<Fact> facts() {
        long models = conversion.objects().stream()
                .flatMap(object -> object.models().stream())
                .distinct()
                .count();
        int traps = conversion.rules().stream()
                .filter(use -> use.effect() == RuleUse.Effect.TRAP)
                .mapToInt(RuleUse::count)
                .sum();
        return List.of(
                new Fact("Objects in scope", String.valueOf(conversion.objects().size())),
                new Fact("Models", String.valueOf(models)),
                new Fact("Tests", String.valueOf(conversion.tests())),
                new Fact("Traps rewritten", String.valueOf(traps)));
    }

    private Page.Item item(
            ConvertedObject object,
            @Nullable Listing source,
            Map<String, Listing> models,
            @Nullable Verdict verdict,
            boolean compared) {
        Standing standing = Standing.of(object, verdict);
        List<String> notes = new ArrayList<>(verdict == null ? List.of() : verdict.notes());
        if (verdict != null && verdict.waiver() != null) {
            notes.add("Waived: " + verdict.waiver());
        }
        if (verdict != null && verdict.status() == Status.FAIL) {
            verdict.columns().stream()
                    .filter(column -> !column.source().equals(column.target()))
                    .forEach(column -> notes.add(column.name() + " has " + figures(column.source())
                            + " in the source, and " + figures(column.target()) + " in the target."));
        }
        return new Page.Item(
                object.name(),
                object.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                standing.label,
                standing.tone,
                reason(object, verdict),
                compared ? List.of(rows(verdict, Verdict::sourceRows), rows(verdict, Verdict::targetRows)) : List.of(),
                object.dependsOn(),
                source,
                object.models().stream().map(models::get).toList(),
                object.rules(),
                object.findings().stream().map(MigrationPage::note).toList(),
                verdict == null ? List.of() : verdict.differences(),
                notes);
    }

    private static String figures(ColumnProfile.Figures side) {
        return side.count() + " values, " + side.nulls() + " NULLs"
                + (side.sum() == null ? "" : ", the sum " + side.sum())
                + (side.min() == null ? "" : ", from " + side.min() + " to " + side.max());
    }

    private static Object rows(@Nullable Verdict verdict, Function<Verdict, @Nullable Long> side) {
        Long count = verdict == null ? null : side.apply(verdict);
        return count == null ? "" : count;
    }

    private static String reason(ConvertedObject object, @Nullable Verdict verdict) {
        if (isRefused(object) && !object.findings().isEmpty()) {
            return object.findings().get(0).message();
        }
        return Objects.requireNonNullElse(verdict == null ? object.unverifiable() : verdict.reason(), "");
    }

    private Map<String, Listing> models() {
        return conversion.objects().stream()
                .flatMap(object -> object.models().stream())
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                .entrySet()
                .parallelStream()
                .collect(Collectors.toMap(Map.Entry::getKey, uses -> model(uses.getKey(), uses.getValue())));
    }

    private Listing model(String path, long objects) {
        Path file = project.resolve(path);
        String text = "-- The file is no longer in the project.";
        if (Files.isRegularFile(file)) {
            text = (objects - 1) * file.toFile().length() > MOST_REPEATED_BYTES
                    ? "-- This file holds " + objects + " objects. Read it in the project."
                    : TextFiles.read(file);
        }
        return new Listing(path, path, 1, Listing.masked(text), List.of());
    }

    private static Page.Note note(Finding finding) {
        return new Page.Note(
                finding.code().name(), finding.message(), finding.file(), finding.line(), finding.advice());
    }

    private static Page.Cause cause(RootCause cause) {
        Finding finding = cause.finding();
        return new Page.Cause(
                finding.code().name(),
                finding.message(),
                finding.file() + ":" + finding.line(),
                finding.advice(),
                cause.roots(),
                cause.blocked());
    }

    private static boolean isRefused(ConvertedObject object) {
        return object.status() == ConvertedObject.Status.REFUSED;
    }

    /** Only rows that were compared and found equal are green. */
    private enum Standing {
        FAIL(Tone.BAD),
        REFUSED(Tone.DOUBT),
        NOT_VERIFIED(Tone.DOUBT),
        WAIVED(Tone.CALM),
        PASS(Tone.GOOD),
        CONVERTED(Tone.PLAIN);

        private final Tone tone;
        private final String label = name().replace('_', ' ');

        Standing(Tone tone) {
            this.tone = tone;
        }

        static Standing of(ConvertedObject object, @Nullable Verdict verdict) {
            if (verdict == null) {
                return isRefused(object) ? REFUSED : CONVERTED;
            }
            return switch (verdict.status()) {
                case PASS -> PASS;
                case FAIL -> FAIL;
                case NOT_VERIFIED -> verdict.accepted() ? WAIVED : isRefused(object) ? REFUSED : NOT_VERIFIED;
            };
        }
    }
}
