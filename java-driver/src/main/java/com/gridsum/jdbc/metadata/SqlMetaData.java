package com.gridsum.jdbc.metadata;

import com.gridsum.jdbc.bridge.ServerInfo;
import java.sql.SQLException;

/**
 * The server and its SQL. Whatever differs between servers is a {@link ServerInfo}, from the core.
 */
public abstract class SqlMetaData extends LimitsMetaData {
  SqlMetaData() {}

  protected abstract String text(ServerInfo fact) throws SQLException;

  private boolean holds(ServerInfo fact) throws SQLException {
    return Boolean.parseBoolean(text(fact));
  }

  private int number(ServerInfo fact) throws SQLException {
    return Integer.parseInt(text(fact));
  }

  @Override
  public String getDatabaseProductName() throws SQLException {
    return text(ServerInfo.PRODUCT_NAME);
  }

  @Override
  public String getDatabaseProductVersion() throws SQLException {
    return text(ServerInfo.PRODUCT_VERSION);
  }

  @Override
  public int getDatabaseMajorVersion() throws SQLException {
    return number(ServerInfo.MAJOR_VERSION);
  }

  @Override
  public int getDatabaseMinorVersion() throws SQLException {
    return number(ServerInfo.MINOR_VERSION);
  }

  @Override
  public int getMaxStatementLength() throws SQLException {
    return number(ServerInfo.MAX_STATEMENT_LENGTH);
  }

  @Override
  public String getSQLKeywords() throws SQLException {
    return text(ServerInfo.KEYWORDS);
  }

  @Override
  public String getNumericFunctions() throws SQLException {
    return text(ServerInfo.NUMERIC_FUNCTIONS);
  }

  @Override
  public String getStringFunctions() throws SQLException {
    return text(ServerInfo.STRING_FUNCTIONS);
  }

  @Override
  public String getSystemFunctions() throws SQLException {
    return text(ServerInfo.SYSTEM_FUNCTIONS);
  }

  @Override
  public String getTimeDateFunctions() throws SQLException {
    return text(ServerInfo.TIME_DATE_FUNCTIONS);
  }

  @Override
  public String getIdentifierQuoteString() throws SQLException {
    return text(ServerInfo.IDENTIFIER_QUOTE);
  }

  @Override
  public String getSearchStringEscape() {
    return "\\";
  }

  @Override
  public String getExtraNameCharacters() {
    return "";
  }

  @Override
  public boolean storesLowerCaseIdentifiers() throws SQLException {
    return holds(ServerInfo.STORES_LOWER_CASE);
  }

  @Override
  public boolean storesLowerCaseQuotedIdentifiers() throws SQLException {
    return holds(ServerInfo.STORES_LOWER_CASE) && !holds(ServerInfo.QUOTED_NAMES_KEEP_CASE);
  }

  @Override
  public boolean storesMixedCaseIdentifiers() throws SQLException {
    return !holds(ServerInfo.STORES_LOWER_CASE);
  }

  @Override
  public boolean storesMixedCaseQuotedIdentifiers() throws SQLException {
    return !holds(ServerInfo.STORES_LOWER_CASE) && !holds(ServerInfo.QUOTED_NAMES_KEEP_CASE);
  }

  @Override
  public boolean storesUpperCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesUpperCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsMixedCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsMixedCaseQuotedIdentifiers() throws SQLException {
    return holds(ServerInfo.QUOTED_NAMES_KEEP_CASE);
  }

  @Override
  public String getCatalogTerm() throws SQLException {
    return text(ServerInfo.CATALOG_TERM);
  }

  @Override
  public String getSchemaTerm() {
    return "database";
  }

  @Override
  public String getProcedureTerm() {
    return "UDF";
  }

  @Override
  public String getCatalogSeparator() {
    return ".";
  }

  @Override
  public boolean isCatalogAtStart() {
    return true;
  }

  @Override
  public boolean supportsCatalogsInDataManipulation() throws SQLException {
    return holds(ServerInfo.CATALOGS);
  }

  @Override
  public boolean supportsCatalogsInTableDefinitions() throws SQLException {
    return holds(ServerInfo.CATALOGS);
  }

  @Override
  public boolean supportsCatalogsInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInIndexDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInPrivilegeDefinitions() {
    return false;
  }

  @Override
  public boolean supportsSchemasInDataManipulation() {
    return true;
  }

  @Override
  public boolean supportsSchemasInTableDefinitions() {
    return true;
  }

  @Override
  public boolean supportsSchemasInPrivilegeDefinitions() throws SQLException {
    return holds(ServerInfo.GRANTS);
  }

  @Override
  public boolean supportsSchemasInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsSchemasInIndexDefinitions() {
    return false;
  }

  /** A server may list a table that its authorizer then refuses. */
  @Override
  public boolean allTablesAreSelectable() {
    return true;
  }

  @Override
  public boolean nullsAreSortedHigh() throws SQLException {
    return holds(ServerInfo.NULLS_SORT_HIGH);
  }

  @Override
  public boolean nullsAreSortedLow() throws SQLException {
    return !holds(ServerInfo.NULLS_SORT_HIGH);
  }

  @Override
  public boolean nullsAreSortedAtStart() {
    return false;
  }

  @Override
  public boolean nullsAreSortedAtEnd() {
    return false;
  }

  @Override
  public boolean nullPlusNonNullIsNull() {
    return true;
  }

  @Override
  public boolean supportsAlterTableWithAddColumn() {
    return true;
  }

  @Override
  public boolean supportsAlterTableWithDropColumn() throws SQLException {
    return holds(ServerInfo.DROP_COLUMN);
  }

  @Override
  public boolean supportsNonNullableColumns() throws SQLException {
    return holds(ServerInfo.NOT_NULL);
  }

  /** Keys can be declared, but nothing enforces them. */
  @Override
  public boolean supportsIntegrityEnhancementFacility() {
    return false;
  }

  @Override
  public boolean supportsColumnAliasing() {
    return true;
  }

  @Override
  public boolean supportsTableCorrelationNames() {
    return true;
  }

  @Override
  public boolean supportsDifferentTableCorrelationNames() {
    return false;
  }

  @Override
  public boolean supportsConvert() {
    return true;
  }

  @Override
  public boolean supportsConvert(int fromType, int toType) throws SQLException {
    TypeFamily from = TypeFamily.of(fromType);
    TypeFamily to = TypeFamily.of(toType);
    return from.convertsTo(to) && has(from) && has(to);
  }

  private boolean has(TypeFamily family) throws SQLException {
    return (family != TypeFamily.DATE || holds(ServerInfo.DATE_TYPE))
        && (family != TypeFamily.BINARY || holds(ServerInfo.BINARY_TYPE));
  }

  @Override
  public boolean supportsExpressionsInOrderBy() {
    return true;
  }

  @Override
  public boolean supportsOrderByUnrelated() throws SQLException {
    return holds(ServerInfo.ORDER_BY_UNRELATED);
  }

  @Override
  public boolean supportsGroupBy() {
    return true;
  }

  @Override
  public boolean supportsGroupByUnrelated() {
    return true;
  }

  @Override
  public boolean supportsGroupByBeyondSelect() {
    return true;
  }

  @Override
  public boolean supportsLikeEscapeClause() {
    return true;
  }

  @Override
  public boolean supportsOuterJoins() {
    return true;
  }

  @Override
  public boolean supportsFullOuterJoins() {
    return true;
  }

  @Override
  public boolean supportsLimitedOuterJoins() {
    return true;
  }

  @Override
  public boolean supportsSelectForUpdate() {
    return false;
  }

  @Override
  public boolean supportsSubqueriesInComparisons() throws SQLException {
    return holds(ServerInfo.SCALAR_SUBQUERIES);
  }

  @Override
  public boolean supportsSubqueriesInQuantifieds() throws SQLException {
    return holds(ServerInfo.QUANTIFIED_SUBQUERIES);
  }

  @Override
  public boolean supportsSubqueriesInExists() {
    return true;
  }

  @Override
  public boolean supportsSubqueriesInIns() {
    return true;
  }

  @Override
  public boolean supportsCorrelatedSubqueries() {
    return true;
  }

  @Override
  public boolean supportsUnion() throws SQLException {
    return holds(ServerInfo.UNION_DISTINCT);
  }

  @Override
  public boolean supportsUnionAll() {
    return true;
  }

  /** Even this grammar has UPDATE and DELETE, which only some kinds of table allow. */
  @Override
  public boolean supportsMinimumSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsCoreSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsExtendedSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsANSI92EntryLevelSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92IntermediateSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92FullSQL() {
    return false;
  }
}
