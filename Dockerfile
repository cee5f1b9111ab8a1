FROM python:3.12-slim AS build
RUN python -m venv /opt/enfilade
WORKDIR /source
COPY requirements.txt .
RUN /opt/enfilade/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/enfilade/bin/pip install --no-cache-dir --no-deps .

FROM python:3.12-slim
RUN useradd --uid 1000 --create-home enfilade && install -d -m 700 -o enfilade -g enfilade /museum /weights /files
COPY --from=build /opt/enfilade /opt/enfilade
ENV PATH=/opt/enfilade/bin:$PATH ENFILADE_HOME=/museum HF_HOME=/weights PYTHONUNBUFFERED=1
USER enfilade
WORKDIR /files
EXPOSE 8000
CMD ["enfilade", "serve", "--host", "0.0.0.0", "--collection", "sample"]
