@echo off
rem Sets up whatever is missing, then runs `spellbrink` with the same arguments.
setlocal
pushd "%~dp0.."
fc /b constraints.txt .venv\constraints.stamp >nul 2>&1 && fc /b pyproject.toml .venv\pyproject.stamp >nul 2>&1 && goto play

set "UV=uv"
where uv >nul 2>&1 && goto install
set "UV=.tools\bin\uv.exe"
if exist "%UV%" goto install
echo spellbrink: fetching uv into .tools 1>&2
py -3 -m pip install --quiet --target .tools uv || python -m pip install --quiet --target .tools uv
if not exist "%UV%" (
    echo spellbrink: this needs Python 3 or uv. Install either one, then try again. 1>&2
    exit /b 1
)

:install
echo spellbrink: installing Python packages into .venv 1>&2
if not exist .venv\Scripts\python.exe "%UV%" venv --quiet --clear .venv || exit /b 1
"%UV%" pip install --quiet --python .venv --constraints constraints.txt --editable . || exit /b 1
copy /y constraints.txt .venv\constraints.stamp >nul
copy /y pyproject.toml .venv\pyproject.stamp >nul

:play
popd
"%~dp0..\.venv\Scripts\spellbrink.exe" %*
