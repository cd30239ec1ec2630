package io.snowmig.characters;

import io.snowmig.rule.Sql;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.type.Collation;
import io.snowmig.value.CodePage;
import org.jspecify.annotations.Nullable;

/** What is known of a text before any row is read. */
public final class Texts {
    private Texts() {}

    /** The value of a literal, or of literals that are joined, as in {@code CHAR(13) + CHAR(10)}. */
    public static @Nullable String constant(Expr text) {
        if (text.form() instanceof Form.Binary joined && joined.operator() == Operator.CONCAT) {
            String right = constant(joined.right());
            String left = right == null ? null : constant(joined.left());
            return left == null ? null : left + right;
        }
        return text.constant() instanceof String value ? value : null;
    }

    /** Whether the collation lets other characters stand for some in this text. */
    public static boolean hasVariants(@Nullable String text, Collation collation) {
        return (collation.ignoresCase() || collation.ignoresAccents())
                && (text == null
                        || text.codePoints().anyMatch(c -> Character.toLowerCase(c) != Character.toUpperCase(c)));
    }

    /** The text without accents, if the collation ignores them. Every character keeps its position. */
    public static Expr unaccented(Expr text, Collation collation) {
        String value = constant(text);
        boolean asItIs = !collation.ignoresAccents() || (value != null && CodePage.isAscii(value));
        return asItIs ? text : Sql.of("snowmig_unaccent($1)", text).typed(text.type());
    }
}
