<?xml version="1.0" encoding="UTF-8"?>
<site xmlns="http://maven.apache.org/SITE/2.0.0" name="snowmig">
  <skin>
    <groupId>org.apache.maven.skins</groupId>
    <artifactId>maven-fluido-skin</artifactId>
    <version>2.1.0</version>
  </skin>
  <body>
    <head><![CDATA[
      <script>
        // The pages link to headings by the ids that GitHub gives them.
        addEventListener("DOMContentLoaded", () => {
          for (const heading of document.querySelectorAll("main :is(h1, h2, h3, h4)")) {
            heading.id = heading.textContent.trim().toLowerCase().replace(/[^\w -]/g, "").replace(/ /g, "-");
          }
          document.getElementById(location.hash.slice(1))?.scrollIntoView();
        });
      </script>
    ]]></head>
    <menu name="Manual">
      <item name="Introduction" href="index.html"/>
      <item name="From dump to cut-over" href="guide.html"/>
      <item name="Goals and settings" href="goals.html"/>
      <item name="Sources" href="sources.html"/>
      <item name="The dbt project" href="project.html"/>
      <item name="Refusals" href="refusals.html"/>
      <item name="Extracts" href="extracts.html"/>
      <item name="Parity" href="parity.html"/>
      <item name="The report" href="report.html"/>
      <item name="In a team's repository" href="teams.html"/>
    </menu>
    <menu name="Reference: reading">
      <item name="Scripts" href="scripts.html"/>
      <item name="A live SQL Server" href="live.html"/>
      <item name="Replicated rows" href="replicas.html"/>
    </menu>
    <menu name="Reference: converting">
      <item name="Types and queries" href="tsql.html"/>
      <item name="Dates and numbers" href="dates.html"/>
      <item name="Text" href="text.html"/>
      <item name="Procedures" href="procedures.html"/>
      <item name="Loads" href="loads.html"/>
      <item name="Data Vault" href="data-vault.html"/>
      <item name="Rules" href="rules.html"/>
      <item name="Finding codes" href="findings.html"/>
    </menu>
    <menu name="Reference: proving">
      <item name="Isolation" href="isolation.html"/>
      <item name="The rehearsal warehouse" href="rehearsal.html"/>
      <item name="How parity compares" href="parity-method.html"/>
    </menu>
    <menu name="Other migrations">
      <item name="Moving a dbt project" href="routes.html"/>
      <item name="The SQL of a dbt route" href="dialects.html"/>
      <item name="Rules of the dbt routes" href="dialect-rules.html"/>
      <item name="SnowConvert Replatform" href="replatform.html"/>
      <item name="Oracle AI Data Platform" href="aidp.html"/>
    </menu>
    <menu name="About">
      <item name="What has been run" href="tested.html"/>
      <item name="Public estates" href="estates.html"/>
      <item name="Benchmarks" href="benchmarks.html"/>
      <item name="Working on snowmig" href="development.html"/>
    </menu>
    <menu ref="reports" inherit="bottom"/>
  </body>
</site>
