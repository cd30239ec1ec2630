package io.snowmig.route.prove;

import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dbt.RunResults;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.jinja.Term;
import io.snowmig.lex.Dialect;
import io.snowmig.parse.Parser;
import io.snowmig.route.warehouse.Platform;
import io.snowmig.verify.Listing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads what dbt-fabric compiled as T-SQL. */
final class ReadBack {
    private ReadBack() {}

    /**
     * Returns the ids of the nodes that cannot be judged, since they list the columns of what is not yet built.
     *
     * @throws SnowmigException if any other is no T-SQL
     */
    static Set<String> require(List<RunResults.Result> results, BuildPlan plan) {
        JinjaSearch asksForColumns = new JinjaSearch(
                plan.manifest(),
                Platform.FABRIC,
                term -> term instanceof Term.Call call && call.name().endsWith("get_columns_in_relation"));
        Set<String> unjudged = new HashSet<>();
        List<String> rejected = new ArrayList<>();
        for (RunResults.Result result : results) {
            Node node = plan.manifest().nodes().get(result.uniqueId());
            if (node == null || result.compiledCode() == null || !BuildPlan.isBuilt(node)) {
                continue;
            }
            try {
                Parser.query(result.compiledCode(), Dialect.TSQL);
            } catch (Refusal refusal) {
                if (plan.inlines(node, asksForColumns::finds)) {
                    unjudged.add(node.uniqueId());
                } else {
                    rejected.add(node.originalFilePath() + ", line "
                            + refusal.finding().line() + " as compiled: " + refusal.getMessage());
                }
            }
        }
        if (!rejected.isEmpty()) {
            throw new SnowmigException(
                    "These models do not compile to T-SQL. Edit them, or the package macros that they call:\n"
                            + Listing.of(rejected, "dbt's compiled files"));
        }
        return unjudged;
    }
}
