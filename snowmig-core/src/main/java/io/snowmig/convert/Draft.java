package io.snowmig.convert;

import io.snowmig.diagnostic.Log;
import io.snowmig.layer.RecordedName;
import io.snowmig.project.DbtProject;
import io.snowmig.project.ProjectWriter;
import io.snowmig.result.Conversion;
import io.snowmig.result.Details;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A conversion that has not been written.
 *
 * @param project as it was found
 * @param files text by path in the project
 * @param editable likewise, the changed files that the user is meant to edit
 */
public record Draft(
        Conversion conversion,
        Details details,
        DbtProject project,
        Map<String, String> files,
        Map<String, String> editable,
        List<RecordedName> names) {
    /** Brings the project up to date, and returns the path of each file in it that snowmig has written. */
    public List<String> write(Path folder, Log log) {
        return ProjectWriter.write(folder, project, files, editable, names, log);
    }
}
