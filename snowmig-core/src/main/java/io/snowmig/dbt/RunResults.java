package io.snowmig.dbt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of run_results.json that snowmig reads. */
public record RunResults(List<Result> results, double elapsedTime) {
    public record Result(
            String uniqueId,
            String status,
            @Nullable String message,
            @Nullable String compiledCode) {
        /** A status that is not known here is no success. */
        public boolean succeeded() {
            return status.equals("success") || status.equals("pass") || warned();
        }

        public boolean warned() {
            return status.equals("warn");
        }

        public boolean skipped() {
            return status.equals("skipped");
        }
    }
}
