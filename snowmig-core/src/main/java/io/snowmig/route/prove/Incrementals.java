package io.snowmig.route.prove;

import io.snowmig.parity.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of incremental.json. */
public record Incrementals(int formatVersion, List<Load> models) {

    /** @param status FAIL if the second run failed, or changed rows that the source's did not */
    public record Load(
            String name,
            Verdict.Status status,
            long firstRows,
            long secondRows,
            @Nullable String reason) {}

    static Incrementals of(SideBuild target, @Nullable SideBuild source) {
        List<Load> loads = new ArrayList<>();
        target.loads().forEach((name, load) -> {
            SideBuild.SecondLoad old = source == null ? null : source.loads().get(name);
            boolean alike = old != null
                    && old.changed()
                    && old.secondRows() - old.firstRows() == load.secondRows() - load.firstRows();
            String reason = null;
            if (load.error() != null) {
                reason = "The second run failed: " + load.error();
            } else if (load.changed()) {
                reason = "The second run changed rows on unchanged input" + (alike ? ", as the source's does." : ".");
            }
            boolean passed = load.error() == null && (alike || !load.changed());
            loads.add(new Load(
                    name,
                    passed ? Verdict.Status.PASS : Verdict.Status.FAIL,
                    load.firstRows(),
                    load.secondRows(),
                    reason));
        });
        return new Incrementals(1, loads);
    }
}
