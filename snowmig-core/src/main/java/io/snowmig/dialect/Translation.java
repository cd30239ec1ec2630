package io.snowmig.dialect;

import io.snowmig.diagnostic.Finding;
import io.snowmig.edit.Edit;
import io.snowmig.result.RuleUse;
import java.util.List;

/**
 * What became of one text.
 *
 * @param text the source's own if it is refused
 * @param edits what makes {@code text} of the source, sorted. None touches a {@code config()} call.
 * @param columns those of the result, as far as they are known, with the source warehouse's types
 * @param constructs what it uses of its warehouse's own SQL, such as {@code QUALIFY} or {@code IFF}, sorted
 * @param findings why it is refused; else notes
 * @param basis what the project must get for the text to be right
 */
public record Translation(
        String text,
        List<Edit> edits,
        List<Column> columns,
        List<RuleUse> rules,
        List<String> constructs,
        List<Finding> findings,
        boolean refused,
        Safeguards.Basis basis) {}
