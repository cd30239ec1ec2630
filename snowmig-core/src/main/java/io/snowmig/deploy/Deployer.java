package io.snowmig.deploy;

import io.snowmig.dbt.Dbt;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dbt.ProjectFolder;
import io.snowmig.dbt.RunResults;
import io.snowmig.dbt.RunResults.Result;
import io.snowmig.dbt.Selection;
import io.snowmig.dbt.SqlNames;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.land.Lander;
import io.snowmig.result.Baseline;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import io.snowmig.verify.Origins;
import io.snowmig.verify.Verifier;
import io.snowmig.warehouse.RelationName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a verified project, and records what is there afterwards, whether or not all went well. */
public record Deployer(Run run, Dbt dbt, Target target, Boundary boundary, SourceLanding sources) {
    /** With {@code nextLoad}, incremental models keep their rows. Without it, what has not changed is left as it is. */
    public Deployment deploy(Conversion conversion, Verifier.Verified project, boolean nextLoad) {
        requireUnchanged(project);
        Map<RelationName, String> before = InformationSchema.relations(target, boundary);
        if (nextLoad && before.isEmpty()) {
            throw new SnowmigException("snowmig.nextLoad builds on a deployment, and " + boundary
                    + " has none. Deploy without it first, then run deploy-isolated with it.");
        }
        if (!target.isRehearsal()) {
            Footprint.claim(run, dbt.project().directory(), target, planned(conversion, project), before.keySet());
        }
        Built earlier = nextLoad ? Built.NOTHING : Built.read(run.workspace()).untouched(before, target);
        ResultFiles.delete(run.workspace().built());

        SourceLanding.Landed landed = sources.land(conversion, target, boundary, nextLoad, earlier);
        Changes changes = new Changes(
                project, target.account() + target.name() + dbt.project().variables());
        Set<String> changed = changes.since(earlier, landed.kept());
        RunResults results = build(project, changes, changed, before.keySet(), nextLoad);

        Map<RelationName, String> present = InformationSchema.relations(target, boundary);
        BuildAudit audit = new BuildAudit(project, new Origins(conversion), results, present.keySet(), dbt.log());
        // After a further load the tables are not what a plain deployment would give.
        if (!nextLoad) {
            ResultFiles.writeJson(run.workspace().built(), record(earlier, landed, changes, changed, results, present));
        }
        return new Deployment(
                1,
                target.isRehearsal(),
                boundary.database(),
                boundary.prefix(),
                project.fingerprint(),
                audit.models(),
                audit.tests(),
                results.elapsedTime(),
                audit.relations(),
                unusable(conversion, landed.problems(), audit),
                audit.failures(),
                nextLoad);
    }

    /** A user's own dbt reads the files again, and an approval can take any time. */
    private void requireUnchanged(Verifier.Verified project) {
        if (!ProjectFolder.read(dbt.project().directory()).fingerprint().equals(project.fingerprint())) {
            throw new SnowmigException("Files of " + dbt.project().directory()
                    + " changed after they were checked, so nothing was built. Run deploy-isolated again.");
        }
    }

    private Set<RelationName> planned(Conversion conversion, Verifier.Verified project) {
        Stream<RelationName> landed = Stream.concat(
                        conversion.objects().stream().flatMap(object -> Stream.ofNullable(object.landing())),
                        conversion.baselines().stream().map(Baseline::landing))
                .map(landing -> Lander.relation(boundary.database(), boundary.sourcePrefix(), landing));
        Stream<RelationName> built = project.selection().reachable().stream().flatMap(Deployer::relations);
        return Stream.concat(landed, built).collect(Collectors.toSet());
    }

    private static Stream<RelationName> relations(Node node) {
        return node.relation().stream()
                .flatMap(own -> Stream.concat(
                        Stream.of(own),
                        node.pointer().stream()
                                .map(name -> new RelationName(own.database(), own.schema(), SqlNames.stored(name)))));
    }

    /** What did not have to run again counts as the success that it was. */
    private RunResults build(
            Verifier.Verified project,
            Changes changes,
            Set<String> changed,
            Set<RelationName> present,
            boolean nextLoad) {
        Selection whole = project.selection();
        Selection part = whole.narrowedTo(project.manifest(), changed);
        long models = whole.built().size();
        if (part.built().size() < models) {
            dbt.log()
                    .info("Building " + part.built().size() + " of " + models
                            + " models. The rest are unchanged since the last deployment.");
        }
        if (!nextLoad) {
            ProtectedTables.drop(part, present, target, dbt.log());
        }
        requireUnchanged(project);
        RunResults ran = part.selectors().isEmpty() ? new RunResults(List.of(), 0) : dbt.build(part, !nextLoad);
        Map<String, Result> results = new LinkedHashMap<>();
        changes.nodes()
                .map(Node::uniqueId)
                .filter(id -> !changed.contains(id))
                .forEach(id -> results.put(id, new Result(id, "success", null, null)));
        ran.results().forEach(result -> results.put(result.uniqueId(), result));
        return new RunResults(List.copyOf(results.values()), ran.elapsedTime());
    }

    private static Built record(
            Built earlier,
            SourceLanding.Landed landed,
            Changes changes,
            Set<String> changed,
            RunResults results,
            Map<RelationName, String> present) {
        String now = UUID.randomUUID().toString();
        Set<String> sound = results.results().stream()
                .filter(result -> result.succeeded() && !result.warned())
                .map(Result::uniqueId)
                .collect(Collectors.toSet());
        Map<String, Built.Entry> entries = new TreeMap<>();
        landed.digests()
                .forEach((table, digest) ->
                        entries.put(table.sql(), new Built.Entry(digest, now, table, present.getOrDefault(table, ""))));
        changes.nodes()
                .filter(node -> node.isEphemeral() || sound.contains(node.uniqueId()))
                .forEach(node -> {
                    Built.Entry kept = changed.contains(node.uniqueId())
                            ? null
                            : earlier.entries().get(node.uniqueId());
                    RelationName relation =
                            node.isTest() ? null : node.relation().orElse(null);
                    entries.put(
                            node.uniqueId(),
                            new Built.Entry(
                                    changes.digest(node),
                                    kept == null ? now : kept.deployment(),
                                    relation,
                                    present.getOrDefault(relation, "")));
                });
        return new Built(1, now, entries);
    }

    private static Map<String, String> unusable(Conversion conversion, Map<String, String> unlanded, BuildAudit audit) {
        Map<String, String> unusable = withDependants(unlanded, conversion);
        for (ConvertedObject object : conversion.objects()) {
            object.outputs().stream()
                    .flatMap(output -> Stream.ofNullable(audit.missing().get(output.model())))
                    .forEach(reason -> unusable.putIfAbsent(object.name(), reason + "."));
        }
        return unusable;
    }

    private static Map<String, String> withDependants(Map<String, String> unlanded, Conversion conversion) {
        Map<String, List<String>> readers = new HashMap<>();
        for (ConvertedObject object : conversion.objects()) {
            object.dependsOn()
                    .forEach(read -> readers.computeIfAbsent(read, name -> new ArrayList<>())
                            .add(object.name()));
        }
        Map<String, String> reasons = new TreeMap<>();
        unlanded.forEach((table, problem) -> {
            Deque<String> pending = new ArrayDeque<>(List.of(table));
            while (!pending.isEmpty()) {
                String object = pending.remove();
                if (reasons.putIfAbsent(object, table + " was landed empty. " + problem) == null) {
                    pending.addAll(readers.getOrDefault(object, List.of()));
                }
            }
        });
        return reasons;
    }
}
