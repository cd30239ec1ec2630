package io.snowmig.deploy;

import io.snowmig.dbt.ProjectFolder;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.result.Conversion;
import io.snowmig.warehouse.RelationName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The content of deployment.json.
 *
 * @param fingerprint of the project's files as they were built
 * @param models how many dbt built
 * @param tests how many passed
 * @param seconds that {@code dbt build} took
 * @param relations by model, those that were built and then found in INFORMATION_SCHEMA
 * @param unusable by object, why its rows are missing or mean nothing
 * @param failures what went wrong, each with its file
 * @param nextLoad whether it was built on the tables of an earlier one
 */
public record Deployment(
        int formatVersion,
        boolean rehearsal,
        String database,
        String prefix,
        String fingerprint,
        int models,
        int tests,
        double seconds,
        Map<String, RelationName> relations,
        Map<String, String> unusable,
        List<String> failures,
        boolean nextLoad) {
    public boolean passed() {
        return failures.isEmpty();
    }

    public void requireBuiltFrom(ProjectFolder project) {
        if (!project.fingerprint().equals(fingerprint)) {
            throw new SnowmigException(
                    "Files of " + project.directory()
                            + " have changed since it was deployed, so the built models may not be its own. Run deploy-isolated again.");
        }
    }

    /** The conversion, with each unusable object marked as one that cannot be verified. */
    public Conversion qualify(Conversion conversion) {
        return conversion.withObjects(conversion.objects().stream()
                .map(object -> Optional.ofNullable(unusable.get(object.name()))
                        .map(object::unverifiableBecause)
                        .orElse(object))
                .toList());
    }

    public Boundary boundary() {
        return new Boundary(database, prefix);
    }
}
